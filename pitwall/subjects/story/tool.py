"""Who led which laps, and where a driver ran."""

from collections import Counter
from itertools import groupby
from typing import Annotated

from pydantic import Field

from pitwall.cards.charts.drawing import Drawing
from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.errors import NotCovered, NotHeld
from pitwall.f1.model import FIRST_LAPS_SEASON
from pitwall.f1.pace.order import running_order
from pitwall.f1.times import format_time
from pitwall.subjects.story import view
from pitwall.subjects.story.facts import Drive, Leader, Runner, Spell, Story
from pitwall.subjects.story.picks import PICKS
from pitwall.tools.coverage import DataTopic
from pitwall.tools.positions_chart import positions_drawing
from pitwall.tools.race_facts import RaceFacts
from pitwall.tools.race_tool import RaceTool
from pitwall.tools.timing import race_timing
from pitwall.tools.tool import TOP, Drivers, RaceName, Round, Season
from pitwall.tools.who import Who
from pitwall.voice.leads import lead_of


class RaceStory(RaceTool[Story]):
    name = "get_race_story"
    command = "laps"
    covers = (DataTopic.LAP_TIMES,)
    picks = PICKS

    async def get_race_story(
        self,
        season: Season,
        race: RaceName = None,
        round: Round = None,
        drivers: Drivers = None,
        lap: Annotated[
            int | None, Field(ge=1, le=200, description="One lap's order and times")
        ] = None,
    ) -> Story:
        """Who led which laps; each lap's order (1996 on). From 2023, see `about`."""
        choice = await self.lookup.race(season, round, race)
        timing = await race_timing(self.data, choice.race)
        # Laps that were run after a race had officially ended do not count.
        distance = (await self.data.results(choice.race))[0].laps or timing.distance
        places = {
            who: {number: place for number, place in own if 1 <= number <= distance}
            for who, own in running_order(timing).items()
        }
        names = {who: run.driver.name for who, run in timing.runs.items()}
        led = sorted((n, names[who]) for who, own in places.items() for n in own if own[n] == 1)
        if not led:
            raise NotCovered.of(choice.race, "laps", FIRST_LAPS_SEASON)
        if lap and lap > distance:
            message = f"the {choice.race.title} had {distance} laps"
            raise NotHeld(message, "story.no_such_lap", race=choice.race, count=distance)
        spells = [
            Spell(driver=name, from_lap=laps[0][0], to_lap=laps[-1][0])
            for name, run in groupby(led, lambda each: each[1])
            for laps in [[*run]]
        ]
        totals = Counter(name for _, name in led)
        field = [run.driver for run in timing.runs.values()]
        named = await self.lookup.everyone(drivers or (), choice.race.season, field)
        order = [
            Runner(position=place, driver=names[who], lap_time=format_time(own.time_ms))
            for who, run in timing.runs.items()
            for own in run.laps
            if own.number == lap and (place := places.get(who, {}).get(own.number))
            if place <= TOP or run.driver in named
        ]
        drives = [
            Drive(
                **Who.fields(driver),
                laps_led=totals[driver.name],
                position_by_lap=[*own_places.values()],
                lap_numbers=[*own_places],
            )
            for driver in named
            if (own_places := places.get(driver.id))
        ]
        return Story(
            **RaceFacts.header(choice),
            race_laps=distance,
            in_the_lead=spells,
            leaders=[Leader(driver=name, laps_led=count) for name, count in totals.most_common()],
            lead_changes=len(spells) - 1,
            lap=lap,
            order_on_that_lap=sorted(order, key=lambda row: row.position) or None,
            drives=drives or None,
            completed_no_lap=[driver.name for driver in named if not places.get(driver.id)] or None,
            drivers_asked=tuple(driver.name for driver in named),
            charted=choice.race,
        )

    def lead(self, result: Story, focus: str | None, say: Wording) -> str:
        return lead_of(PICKS, result, focus, say)

    def card(self, result: Story, say: Wording) -> Card:
        return view.card(result, say)

    async def drawing(self, result: Story, say: Wording) -> Drawing | None:
        if result.lap or not result.drives:
            return None
        ids = [drive.driver_id for drive in result.drives]
        return await positions_drawing(self.data, result.charted, ids, say)


TOOLS = (RaceStory,)
