"""`advisor rehearse`: start the real engine without the weights, and report what it makes of a launch."""
