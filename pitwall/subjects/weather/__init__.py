"""The weather during a session."""
