"""The race that the asker is watching, live or replayed."""
