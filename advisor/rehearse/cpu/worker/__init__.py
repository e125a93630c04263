"""The part of a CPU rehearsal that runs in the engine's interpreter, which need not have our dependencies."""
