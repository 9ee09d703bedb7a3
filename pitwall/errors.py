"""Failures that we expect. Anything else is a bug, and is left to reach the log."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Literal, Self

from pitwall.f1.model import FIRST_CONSTRUCTORS_SEASON, Championship, Race

Subject = Literal["race", "sprint", "qualifying", "laps", "pit_stops", "standings"]


class PitWallError(Exception):
    """The message tells a model what to change. `key` and `details` word it for a fan."""

    def __init__(self, message: str, key: str, **details: object) -> None:
        super().__init__(message)
        self.key = key
        self.details = details
        self.choices: Mapping[str, Mapping[str, object]] = {}
        self.instead: Mapping[str, object] = {}

    def but(self, changes: Mapping[str, object], advice: str) -> Self:
        """Add a call whose answer follows the error: the arguments to change, and why."""
        self.instead = changes
        self.args = (f"{self}; {advice}",)
        return self

    def offering(self, choices: Mapping[str, Mapping[str, object]]) -> Self:
        """Add calls to try instead: for each button's label, the arguments to change."""
        self.choices = choices
        return self


class BadArguments(PitWallError):
    def __init__(self, message: str) -> None:
        super().__init__(message, "error.bad_arguments", reason=message)


class UnknownName(PitWallError):
    """Nothing goes by that name, or not in that season or race."""


class AmbiguousName(PitWallError):
    def __init__(self, typed: str, candidates: Sequence[str]) -> None:
        super().__init__(
            f"{typed!r} could be {' or '.join(candidates)}; pass one of them or ask the user",
            "error.ambiguous",
            candidates=", ".join(candidates),
        )


class NotHeld(PitWallError):
    """No such race, session or championship took place."""


class NotRunYet(PitWallError):
    """It is on the calendar and still to come."""

    @classmethod
    def of(cls, race: Race, subject: Subject, now: datetime) -> "NotRunYet":
        own = race.session(subject) if subject in ("sprint", "qualifying") else None
        session, place = own or race.sessions[-1], race.circuit.locality
        started = session.start is not None and session.start <= now
        state = (
            "is under way"
            if started
            else f"has not been run yet; it is on {session.day} in {place}"
        )
        return cls(
            f"the {race.title} {session.kind} {state}",
            "error.under_way" if started else "error.not_run_yet",
            race=race,
            subject=session.kind,
            day=session.day,
            place=place,
        )


class NotPublished(PitWallError):
    """It has been run, and the data is not out, or has not reached the archive."""

    def __init__(self, race: Race, subject: Subject) -> None:
        own_session = subject in ("sprint", "qualifying")
        run = f"{race.title} {subject}" if own_session else f"{race.title} ({race.day})"
        super().__init__(
            f"the {run} has been run, but its {subject.replace('_', ' ')} data is not published "
            "yet",
            "error.session_not_published" if own_session else "error.not_published",
            race=race,
            subject=subject,
        )


class NotCovered(PitWallError):
    """The data does not reach that far, and never will."""

    @classmethod
    def of(cls, race: Race, subject: Subject, first_season: int) -> "NotCovered":
        early = race.season < first_season
        return cls(
            f"the data has no {subject.replace('_', ' ')} for the {race.title}"
            + (f"; it covers that from {first_season}" if early else ""),
            "error.not_covered" if early else "error.missing",
            race=race,
            subject=subject,
            first_season=first_season,
        )


class SourceUnavailable(PitWallError):
    """The archive lacks it, and Jolpica cannot be asked now."""

    def __init__(self, reason: str) -> None:
        super().__init__(
            f"the archive lacks this and Jolpica cannot be asked now ({reason})",
            "error.source_unavailable",
        )
        self.reason = reason


def check_contested(season: int, championship: Championship) -> None:
    if championship == "constructors" and season < FIRST_CONSTRUCTORS_SEASON:
        raise NotHeld(
            f"there was no constructors' championship in {season}; it began in "
            f"{FIRST_CONSTRUCTORS_SEASON}",
            "error.no_constructors",
            season=season,
        )
