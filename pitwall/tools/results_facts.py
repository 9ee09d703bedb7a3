"""The result of `get_race_results`."""

from typing import Literal

from pydantic import Field, SkipValidation

from pitwall.f1.model import Outcome, Race
from pitwall.f1.points import Adjustment, Breakdown, tidy
from pitwall.tools.race_facts import RaceFacts
from pitwall.tools.tool import Facts, Number

_ADJUSTMENTS: dict[Adjustment | None, str] = {
    "half": "half points were awarded",
    "double": "double points were awarded",
    "shared": "the car was shared",
    "other": "not this position's usual points; the data gives no reason",
}


class BestLap(Facts):
    rank: int | None
    lap: int | None
    time: str


class PointsFrom(Facts):
    finish: Number
    fastest_lap: Number | None
    note: str | None
    adjustment: Adjustment | None = Field(exclude=True)

    @classmethod
    def of(cls, breakdown: Breakdown) -> "PointsFrom":
        return cls(
            finish=tidy(breakdown.finish),
            fastest_lap=tidy(breakdown.fastest_lap) or None,
            note=_ADJUSTMENTS.get(breakdown.adjustment),
            adjustment=breakdown.adjustment,
        )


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
    points: Number
    points_from: PointsFrom | None
    time: str | None
    gap: str | None
    laps_down: int | None
    shared_drive: bool | None
    places_gained: int | None
    fastest_lap: BestLap | None


class LapOf(Facts):
    driver_id: str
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
    entries: int
    retirements: int
    fastest_lap: LapOf | None
    most_places_gained: list[Gain] | None
    did_not_take_part: list[str] | None
    nobody_classified_at: int | None
    asked_ids: list[str] = Field(exclude=True)
    charted: SkipValidation[Race | None] = Field(exclude=True)
