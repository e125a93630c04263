"""Applying repairs to the text that a launch came from."""
