"""When a session began and ended, and which lap it was on. Nothing states these outright."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

from pitwall.f1.track.rows import Message, Recording

STARTED = ("SESSION STARTED", "SESSION RESUMED")
PIT_EXIT_OPEN = "GREEN LIGHT - PIT EXIT OPEN"
FLAG = "CHEQUERED FLAG"
_ABANDONED = "WILL NOT BE RESUMED"

AT_THE_LINE = timedelta(seconds=3)
"""The message can come this long after the winner has crossed the line."""


@dataclass(frozen=True)
class Course:
    """Of a race or a sprint."""

    start: datetime | None
    flag: Message | None
    lap_starts: dict[int, datetime]
    """When the first car began each lap from the second on, in order."""

    @classmethod
    def of(cls, recording: Recording) -> Self:
        first: dict[int, datetime] = {}
        for lap in recording.laps:
            if lap.start and (lap.number not in first or lap.start < first[lap.number]):
                first[lap.number] = lap.start
        signs = [*_signs_of_a_start(recording), *filter(None, [first.pop(1, None)])]
        flag = next(iter(endings(recording)), None)
        # A lap that begins as the flag falls is the winner's way back to the pits.
        raced: dict[int, datetime] = {}
        limit = flag and flag.at - AT_THE_LINE
        for number in sorted(first, reverse=True):
            # Where the leader's row is missing, a lapped car's can be later than the next lap.
            if limit is None or first[number] < limit:
                raced[number] = limit = first[number]
        raced = dict(reversed(raced.items()))
        return cls(min([*signs, *raced.values()], default=None), flag, raced)

    def lap_at(self, instant: datetime) -> int:
        """Return the leader's lap."""
        begun = bisect_right([*self.lap_starts.values()], instant)
        return [1, *self.lap_starts][begun]

    def is_racing(self, instant: datetime) -> bool:
        has_begun = self.start is not None and self.start <= instant
        return has_begun and (self.flag is None or instant < self.flag.at)


def endings(recording: Recording) -> list[Message]:
    return [*filter(is_an_ending, recording.messages)]


def is_an_ending(message: Message) -> bool:
    """Tell the chequered flag, or word that a stopped session will not go on."""
    return message.text == FLAG or message.text.endswith(_ABANDONED)


def segments(recording: Recording) -> list[tuple[datetime, datetime]]:
    """Return the opening and the flag of a practice, or of each finished part of qualifying."""
    opened = [m.at for m in recording.messages if m.text in (*STARTED, PIT_EXIT_OPEN)]
    found: list[tuple[datetime, datetime]] = []
    for ending in endings(recording):
        since = [at for at in opened if at < ending.at and not (found and at <= found[-1][1])]
        if since:
            found.append((since[0], ending.at))
    return found


def _signs_of_a_start(recording: Recording) -> list[datetime]:
    """The pit exit opens on the minute for the laps to the grid, and again as the race starts."""
    greens = [m.at for m in recording.messages if m.text == PIT_EXIT_OPEN]
    started = [m.at for m in recording.messages if m.text in STARTED]
    return [*started, *(at for at in greens[1:] if at.second > 2)]
