"""When and where the sessions are."""
