"""Two qualifying laps side by side."""
