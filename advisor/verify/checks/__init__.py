"""The checks. Each module has a function that runs one, and another that gives its cost in tokens."""
