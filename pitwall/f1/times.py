"""Lap and race times, kept as whole milliseconds."""

import re
from collections.abc import Sequence

_TIME = re.compile(r"(?:(?:(\d+):)?(\d+):)?(\d+)(?:\.(\d+))?", re.ASCII)


def parse_time(text: str) -> int:
    """Read `24`, `55.404`, `1:20.472` or `2:05:07.547`."""
    match = _TIME.fullmatch(text)
    if match is None:
        raise ValueError(f"not a time: {text!r}")
    hours, minutes, seconds, fraction = match.groups("0")
    tenths_of_ms = int(fraction[:4].ljust(4, "0"))
    return (int(hours) * 3600 + int(minutes) * 60 + int(seconds)) * 1000 + (tenths_of_ms + 5) // 10


def format_time(ms: int) -> str:
    """Write a time as a timing screen does: `55.404`, `1:20.472`, `2:05:07.547`."""
    seconds, millis = divmod(ms, 1000)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    if hours:
        return f"{hours}:{minutes:02}:{seconds:02}.{millis:03}"
    return f"{minutes}:{seconds:02}.{millis:03}" if minutes else f"{seconds}.{millis:03}"


def median_ms(times: Sequence[int]) -> int:
    """Return the median in integer arithmetic, rounded half up."""
    ordered = sorted(times)
    return (ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2] + 1) // 2
