"""OpenF1: its REST API, its live feed and their formats."""
