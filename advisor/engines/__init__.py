"""Finding installed engines, and reading their source without importing it."""
