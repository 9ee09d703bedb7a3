"""The `/f1` command, on every platform."""
