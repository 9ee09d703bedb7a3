"""What live timing recorded of a session, and what follows from it."""
