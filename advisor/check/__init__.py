"""`check`: from a launch that someone already has to findings, and to a corrected launch."""
