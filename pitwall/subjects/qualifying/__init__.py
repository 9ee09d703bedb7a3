"""Qualifying, and the grid that came of it."""
