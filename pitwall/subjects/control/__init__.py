"""What race control announced: penalties, safety cars, red flags and deleted laps."""
