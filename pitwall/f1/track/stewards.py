"""Penalties and deleted laps, which race control gives only as text."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Literal, NamedTuple

from pitwall.f1.times import parse_time
from pitwall.f1.track.rows import Message, TimedLap

Sanction = Literal["time", "stop_go", "drive_through", "grid", "black_flag"]

_SANCTIONS: dict[Sanction, str] = {
    "time": r"(?P<amount>\d{1,3}) SECONDS? (?:TIME )?PENALTY",
    "stop_go": r"(?:(?P<amount>\d{1,3}) SECONDS? )?STOP\W(?:AND\W)?GO(?: PENALTY)?",
    "drive_through": r"DRIVE\WTHROUGH(?: PENALTY)?",
    "grid": r"(?P<amount>\d{1,2}) (?:PLACE GRID|GRID PLACE) PENALTY",
    "black_flag": r"BLACK FLAG",
}
_CAR = r"CAR (?P<car>\d{1,2})\b(?: \(\w+\))?"
# Anchored, so that "PENALTY SERVED - 5 SECOND..." and inquiries into a penalty are none.
_PENALTIES = {
    sanction: re.compile(rf"(?:FIA STEWARDS: )?{form} FOR {_CAR}(?P<reason>.*)")
    for sanction, form in _SANCTIONS.items()
}
_TIME = r"(?P<time>\d{1,2}:\d\d\.\d{3})"
_DELETED = re.compile(rf"{_CAR} (?:LAP )?(?:TIME {_TIME} )?DELETED(?P<reason>.*)")
_REINSTATED = re.compile(rf"{_CAR} (?:LAP )?(?:TIME {_TIME} )?.*REINSTATED")
_LAP = re.compile(r"\bLAP (\d{1,3})\b")
_TURN = re.compile(r" AT TURN (\d{1,2})")
_AFTER_THE_REASON = re.compile(r" AT TURN | LAP \d|\(")


class Penalty(NamedTuple):
    at: datetime
    lap: int | None
    """The lap on which it was announced."""
    car: int
    sanction: Sanction
    amount: int | None
    """Seconds, or places on the grid."""
    reason: str | None


class Deletion(NamedTuple):
    car: int
    lap: int | None
    time_ms: int | None
    reason: str | None
    turn: int | None

    def strikes(self, lap: TimedLap) -> bool:
        """Go by the time: race control can number a car's laps otherwise than the feed."""
        return (self.car, self.time_ms) == (lap.car, lap.time_ms)


def penalties(messages: Sequence[Message]) -> list[Penalty]:
    return [
        Penalty(
            message.at,
            message.lap,
            int(found["car"]),
            sanction,
            _number(found.groupdict().get("amount")),
            _reason(found["reason"]),
        )
        for message in messages
        if "FOR CAR" in message.text
        for sanction, pattern in _PENALTIES.items()
        if (found := pattern.fullmatch(message.text))
    ]


def deletions(messages: Sequence[Message]) -> list[Deletion]:
    """Return the laps that were deleted and stayed so."""
    struck: list[Deletion] = []
    for message in messages:
        if found := _REINSTATED.match(message.text):
            back = _deletion(found, message.text)
            same = [
                one
                for one in struck
                if one.car == back.car
                and (one.time_ms == back.time_ms if back.time_ms else back.lap in (None, one.lap))
            ]
            struck = [one for one in struck if one not in same[-1:]]
        elif found := _DELETED.fullmatch(message.text):
            struck.append(_deletion(found, message.text))
    # One lap can be struck at two turns, and only one of the messages give its time.
    laps: dict[object, Deletion] = {}
    for one in struck:
        key = (one.car, one.lap) if one.lap else one
        if key not in laps or (one.time_ms and not laps[key].time_ms):
            laps[key] = one
    return [*laps.values()]


def _deletion(found: re.Match[str], text: str) -> Deletion:
    lap, turn = _LAP.search(text), _TURN.search(text)
    return Deletion(
        int(found["car"]),
        _number(lap[1] if lap else None),
        parse_time(found["time"]) if found["time"] else None,
        _reason(found.groupdict().get("reason") or ""),
        _number(turn[1] if turn else None),
    )


def _reason(rest: str) -> str | None:
    _, _, reason = rest.partition("- ")
    return _AFTER_THE_REASON.split(reason)[0].strip().lower() or None


def _number(digits: str | None) -> int | None:
    return int(digits) if digits else None
