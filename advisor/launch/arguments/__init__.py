"""An engine's own handling of its words and variables, replayed from an inventory."""
