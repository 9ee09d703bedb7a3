"""The terminal: one thread, held for as long as the command runs."""
