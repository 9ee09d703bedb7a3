"""Each channel's settings, and the spoilers that they hide."""
