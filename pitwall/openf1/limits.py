"""OpenF1's limits: 3 requests a second and 30 a minute, and a lock round each session."""

from datetime import timedelta

SPACING_SECONDS = 0.4
"""Three of these outlast a second, with room for a request that is slow to arrive."""
MINUTE_SECONDS = 62.0
PER_MINUTE = 30
IN_THE_BACKGROUND = 12
"""Fetching ahead stops here, which leaves the rest of the minute's requests to questions."""
LOCK = timedelta(minutes=30)
"""Before a session's start, and after its end."""
