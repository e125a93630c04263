"""What a request is about: the node, the build of the engine and the checkpoint."""
