"""Free practice and sprint qualifying."""
