"""Compare drivers' lap times, stint by stint."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from pitwall.cards.charts.drawing import Drawing
from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.subjects.pace import view
from pitwall.subjects.pace.chart import lap_times_drawing
from pitwall.subjects.pace.facts import PaceComparison, compare
from pitwall.subjects.pace.picks import PICKS
from pitwall.tools.arguments import usable
from pitwall.tools.coverage import DataTopic
from pitwall.tools.race_facts import RaceFacts
from pitwall.tools.race_tool import RaceTool
from pitwall.tools.timing import green_pace_ranking, race_timing
from pitwall.tools.tool import COMMA_LIST, Name, Naming, RaceName, Round, Season

_STINT_WORDS = {"final": "final", "last": "final", "all": "all", "first": "1"}


def _read_stint(value: object) -> str:
    text = str(value).strip().lower()
    # Gemini sends every number as a float.
    if number := re.fullmatch(r"([1-9][0-9]?)(\.0)?", text):
        return number[1]
    if text not in _STINT_WORDS:
        raise ValueError("use 'final', 'all' or a stint number from 1")
    return _STINT_WORDS[text]


Drivers = Annotated[
    list[Name],
    Field(min_length=1, max_length=4, description="1 to 4 names"),
    COMMA_LIST,
    Naming.DRIVER,
]
StintChoice = Annotated[
    str, BeforeValidator(_read_stint), Field(description="'final' (default), 'all' or a number")
]


class LapTimes(RaceTool[PaceComparison]):
    name = "compare_lap_times"
    command = "pace"
    covers = (DataTopic.LAP_TIMES,)
    picks = PICKS

    async def compare_lap_times(
        self,
        season: Season,
        drivers: Drivers,
        race: RaceName = None,
        round: Round = None,
        stint: StintChoice = "final",
    ) -> PaceComparison:
        """Race pace (1996 on): who was quicker; safety-car laps. For the whole race use
        stint 'all'. No stints before 2011.

        A stint ends on a recorded pit lap; clean laps omit in- and out-laps; the lowest median is
        fastest. Green-flag medians also omit lap 1 and neutralised_laps (safety car, VSC or red
        flag; a note says if inferred). Gaps are per lap, to the quickest. Pass on the notes.
        """
        choice = await self.lookup.race(season, round, race)
        timing = await race_timing(self.data, choice.race, fetch=True)
        field = [run.driver for run in timing.runs.values()]
        named = [await self.lookup.driver(name, season, field) for name in drivers]
        distinct = list({driver.id: driver for driver in named}.values())
        return PaceComparison(**RaceFacts.header(choice), **compare(timing, distinct, stint))

    async def complete(self, args: Mapping[str, Any], timezone: str | None) -> dict[str, Any]:
        """With nobody named, compare the three quickest."""
        args = await super().complete(args, timezone)
        valid, all_valid = usable(LapTimes, args)
        if args.get("drivers") or not all_valid:
            return args
        race = (await self.choose(valid)).race
        ranking = await green_pace_ranking(self.data, race) or await self.data.results(race)
        return {"stint": "all", **args, "drivers": [each.driver.id for each in ranking[:3]]}

    def lead(self, result: PaceComparison, focus: str | None, say: Wording) -> str:
        return view.lead(result, focus, say)

    def card(self, result: PaceComparison, say: Wording) -> Card:
        return view.card(result, say)

    async def drawing(self, result: PaceComparison, say: Wording) -> Drawing | None:
        drivers = [each.driver_id for each in result.drivers]
        return await lap_times_drawing(
            self.data, result.title(say), result.timing, drivers, say, result.season
        )


TOOLS = (LapTimes,)
