"""Following a shell script as far as its own text decides what it does."""
