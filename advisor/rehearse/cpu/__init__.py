"""The CPU depth: the engine's own start-up code, run against an imitated GPU."""
