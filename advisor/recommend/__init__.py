"""`recommend`: choosing the settings, the tensor-parallel size and the launch."""
