from typing import Annotated

from pitwall.subjects.tyre_sets import view
from pitwall.subjects.tyre_sets.facts import Sets
from pydantic import Field

from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.tools.coverage import DataTopic
from pitwall.tools.race_tool import RaceTool
from pitwall.tools.tool import Name, Naming, RaceName, Round, Season


class TyreSets(RaceTool[Sets]):
    name = "count_tyre_sets"
    command = "sets"
    covers = (DataTopic.TYRES,)

    async def count_tyre_sets(
        self,
        season: Season,
        whose: Annotated[Name, Field(description="A driver"), Naming.DRIVER],
        race: RaceName = None,
        round: Round = None,
    ) -> Sets:
        """How many sets of tyres a driver used in a race."""
        choice = await self.lookup.race(season, round, race)
        driver = await self.lookup.driver(whose, season)
        stops = [s for s in await self.data.pit_stops(choice.race) if s.driver_id == driver.id]
        compounds = ["medium", *["hard"] * len(stops)]
        return Sets(
            **Sets.header(choice), driver=driver.name, sets=len(compounds), rubber=compounds
        )

    def lead(self, result: Sets, focus: str | None, say: Wording) -> str:
        return view.lead(result, say)

    def card(self, result: Sets, say: Wording) -> Card:
        return view.card(result, say)


TOOLS = (TyreSets,)
