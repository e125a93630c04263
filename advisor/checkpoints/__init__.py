"""Recognising a checkpoint by its name or its files."""
