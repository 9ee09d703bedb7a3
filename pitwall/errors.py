"""Failures that we expect. Anything else is a bug, and is left to reach the log."""

from collections.abc import Mapping, Sequence
from typing import Literal, Self

from pitwall.f1.model import Race

Subject = Literal["race", "sprint", "qualifying", "laps", "pit_stops", "standings"]


class PitWallError(Exception):
    """The message tells a model what to change. `key` and `details` word it for a fan."""

    def __init__(self, message: str, key: str, **details: object) -> None:
        super().__init__(message)
        self.key = key
        self.details = details
        self.choices: Mapping[str, Mapping[str, object]] = {}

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
    def of(cls, race: Race, subject: Subject) -> "NotRunYet":
        session = (subject in ("sprint", "qualifying") and race.session(subject)) or None
        day = session.day if session else race.day
        kind = session.kind if session else "race"
        return cls(
            f"the {race.title} {kind} has not been run yet; it is on {day} in "
            f"{race.circuit.locality}, and there is no live timing",
            "error.not_run_yet",
            race=race,
            subject=kind,
            day=day,
            place=race.circuit.locality,
        )


class NotPublished(PitWallError):
    """It has been run, and the data is not out, or has not reached the archive."""

    def __init__(self, race: Race, subject: Subject) -> None:
        super().__init__(
            f"the {race.title} ({race.day}) has been run, but its {subject.replace('_', ' ')} "
            "data is not published yet; say so, and do not answer with another race",
            "error.not_published",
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
