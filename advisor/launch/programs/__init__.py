"""Following a program through wrappers, shells and containers to the engine that it starts."""
