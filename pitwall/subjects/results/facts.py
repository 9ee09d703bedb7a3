"""The result of `get_race_results`."""

from typing import Literal

from pydantic import Field, SkipValidation, computed_field, field_serializer

from pitwall.f1.model import Outcome, Race
from pitwall.f1.points import Adjustment
from pitwall.tools.race_facts import RaceFacts
from pitwall.tools.tool import Facts, Number

_ADJUSTMENTS: dict[Adjustment, str] = {
    "half": "half points were awarded",
    "double": "double points were awarded",
    "shared": "drivers who shared a car shared its points",
    "other": "some points are not the position's usual ones; the data gives no reason",
}


class BestLap(Facts):
    rank: int | None
    lap: int | None
    time: str


class PointsFrom(Facts):
    finish: Number
    fastest_lap: Number


class Entry(Facts):
    position: int | None
    driver_id: str
    driver: str
    team: str
    grid: int | None
    pit_lane_start: bool | None
    laps: int | None
    status: str
    outcome: Outcome | None
    retired_but_classified: bool | None
    stopped: bool = Field(exclude=True)
    points: Number
    points_from: PointsFrom | None
    adjustment: Adjustment | None = Field(exclude=True)
    time: str | None
    gap: str | None
    laps_down: int | None
    shared_drive: bool | None
    places_gained: int | None
    fastest_lap: BestLap | None


class LapOf(Facts):
    driver: str
    lap: int | None
    time: str


class Gain(Facts):
    driver: str
    places: int
    grid: int
    position: int


class Classification(RaceFacts):
    session: Literal["sprint"] | None
    results: list[Entry]
    team_points: Number | None
    entries: int
    retirements: int
    fastest_lap: LapOf | None
    most_places_gained: list[Gain] | None
    did_not_take_part: list[str] | None
    nobody_classified_at: int | None
    asked_ids: list[str] = Field(exclude=True)
    charted: SkipValidation[Race | None] = Field(exclude=True)

    @field_serializer("most_places_gained")
    def _keep_ties_short(self, gains: list[Gain] | None) -> list[dict[str, object]] | None:
        detail = {"grid", "position"} if gains and len(gains) > 1 else None
        return [gain.model_dump(exclude=detail) for gain in gains] if gains else None

    @computed_field
    def points_note(self) -> str | None:
        adjustments = dict.fromkeys(entry.adjustment for entry in self.results if entry.adjustment)
        return "; ".join(_ADJUSTMENTS[adjustment] for adjustment in adjustments) or None
