"""A race's pit stops."""
