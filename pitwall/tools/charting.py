"""What the subjects' charts have in common."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

from pitwall.archive.race_data import RaceData
from pitwall.cards.charts.colours import liveries
from pitwall.cards.charts.drawing import Livery, PitRow
from pitwall.cards.wording import Wording
from pitwall.f1.classification import retired
from pitwall.f1.model import Driver
from pitwall.f1.pace.neutralised import periods
from pitwall.f1.pace.timing import Run, Timing
from pitwall.tools.remarks import lap_ranges


async def race_frame(
    data: RaceData, title: str, subtitle: str, alt: Sequence[str], timing: Timing, say: Wording
) -> dict[str, Any]:
    if timing.neutralised:
        alt = [*alt, say("chart.shaded", laps=lap_ranges(timing.neutralised))]
    return {
        "title": title,
        "subtitle": subtitle,
        "alt": within_alt_limit(alt),
        "credit": await credit(data, say, timing.is_announced or bool(timing.tyres)),
        "x_label": say("chart.lap"),
        "distance": timing.distance,
        "neutralised": tuple(periods(timing.neutralised)),
        "neutralised_label": say("chart.announced" if timing.is_announced else "chart.neutralised"),
        "stop_label": say("chart.stop"),
        "red_flag_label": say("chart.red_flag"),
    }


def within_alt_limit(sentences: Sequence[str]) -> str:
    """Keep whole sentences within the 1,000 characters that both Slack and Discord take."""
    text = " ".join(sentences)
    return text if len(text) <= 1000 else within_alt_limit(sentences[:-1])


async def credit(data: RaceData, say: Wording, openf1: bool = False) -> str:
    fresh = await data.freshness()
    key = "invented" if fresh.invented else "credit_f1db" if fresh.official else "credit"
    return say(f"chart.{key}" + "_openf1" * (openf1 and not fresh.invented))


async def field_liveries(
    data: RaceData, season: int, field: Mapping[str, str]
) -> dict[str, Livery]:
    """Give the whole field, not only those drawn, so that a line is the same in any company."""
    return await asyncio.to_thread(liveries, await data.roster(), season, field)


async def race_liveries(data: RaceData, season: int | None, timing: Timing) -> dict[str, Livery]:
    field = {who: run.result.team.id for who, run in timing.runs.items()}
    return await field_liveries(data, season, field) if season else {}


def out_mark(run: Run, say: Wording) -> str:
    """Return DNF or the like. A car that stopped late has it too, though it is classified."""
    outcome = "retired" if retired(run.result) else run.result.outcome
    return "" if outcome == "classified" else say(f"outcome.{outcome}")


def pit_row(
    run: Run, label: str, livery: Livery | None = None, out: str = "", highlighted: bool = True
) -> PitRow:
    stops, red_flags = tuple(run.laps_of("stop")), tuple(run.laps_of("red_flag"))
    return PitRow(label, run.last_lap, stops, red_flags, highlighted, livery, out)


def stops_in_words(run: Run, say: Wording) -> str:
    laps = run.laps_of("stop")
    key = "chart.stopped" if laps else "chart.no_stop"
    return say(key, driver=run.driver.family_name, laps=laps, count=len(laps))


def driver_code(driver: Driver, timing: Timing) -> str:
    """Return three letters that nobody else in the race goes by, or else the name."""

    def letters(who: Driver) -> str:
        return who.code or who.family_name.replace(" ", "")[:3].upper()

    same = [run for run in timing.runs.values() if letters(run.driver) == letters(driver)]
    return letters(driver) if len(same) == 1 else f"{driver.given_name[:1]}.{letters(driver)}"
