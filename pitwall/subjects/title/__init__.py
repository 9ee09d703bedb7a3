"""Title maths."""
