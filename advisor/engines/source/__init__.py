"""Reads an engine's names and known bugs from its source, with `ast` and without importing it."""
