"""Text that remembers where in a file it came from, and what is known while a file is read."""
