"""The sessions that are held of OpenF1, and the race that is on now."""
