"""Each stint's compound, laps and age."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field

from pitwall.cards.charts.drawing import Drawing
from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.errors import PitWallError
from pitwall.f1.classification import retired
from pitwall.f1.model import PitStop, Race, Result
from pitwall.f1.pace.neutralised import periods
from pitwall.f1.track.events import final_order
from pitwall.f1.track.flags import flagged_laps
from pitwall.f1.track.rows import Compound, Recording
from pitwall.subjects.tyres import view
from pitwall.subjects.tyres.facts import Fitted, Strategy, TyreReport
from pitwall.subjects.tyres.picks import PICKS
from pitwall.tools.charting import credit
from pitwall.tools.coverage import DataTopic
from pitwall.tools.tool import TOP, Drivers, RaceName, Round, Season
from pitwall.tools.track import TrackTool
from pitwall.tools.tyres import tyres_of
from pitwall.voice.leads import lead_of


class Tyres(TrackTool[TyreReport]):
    name = "get_tyres"
    command = "tyres"
    part_of, about = "get_pit_stops", "tyres"
    covers = (DataTopic.TYRES,)
    picks = PICKS
    needs_a_start = True

    async def get_tyres(
        self,
        season: Season,
        race: RaceName = None,
        round: Round = None,
        drivers: Drivers = None,
        session: Annotated[Literal["race", "sprint"], Field(description="Of tyres")] = "race",
        compound: Annotated[Compound | None, Field(description="Who ran it")] = None,
    ) -> TyreReport:
        """Tyre compounds, laps and ages (2023 on)."""
        found = await self.find(await self.locate(season, race, round, session), session, drivers)
        held, weekend = found.held, found.choice.race
        results, stops = ((), ()) if held.instant else await self._official(weekend, session)
        if not (tyres := tyres_of(held, results, stops)):
            raise self.lookup.sessions.lacks(weekend, session)
        field = [
            Strategy(
                driver=name,
                position=position,
                tyres=[*map(Fitted.of, tyres.get(id, ()))] or None,
                sets=(*tyres.get(id, ()),),
                outcome=outcome,
            )
            for id, name, position, outcome in _starters(held.recording, results)
        ]
        if not field:
            raise self.lookup.sessions.lacks(weekend, session)
        named = [row for who in found.named.values() for row in field if row.driver == who.name]
        absent = [
            who for who in found.header["drivers_asked"] if who not in {r.driver for r in field}
        ]
        known = [row for row in field if row.sets]
        users = [row for row in known if compound and compound in (s.compound for s in row.sets)]
        in_doubt = [
            row for row in named or field if not all(s.compound for s in row.sets) or not row.sets
        ]
        return TyreReport(
            **found.header | {"did_not_take_part": absent or None},
            strategies=named if drivers else users[:TOP] if compound else field[:TOP],
            compound=compound,
            ran_it=[row.driver for row in users] if compound else None,
            started_on_it=[r.driver for r in users if r.sets[0].compound == compound]
            if compound
            else None,
            tyres_unknown_for=[row.driver for row in in_doubt] or None,
            field=field,
            neutralised=(*periods(flagged_laps(held.recording)),),
        )

    def lead(self, result: TyreReport, focus: str | None, say: Wording) -> str:
        return lead_of(PICKS, result, focus, say)

    def card(self, result: TyreReport, say: Wording) -> Card:
        return view.card(result, say)

    async def drawing(self, result: TyreReport, say: Wording) -> Drawing | None:
        return view.drawing(result, await credit(self.data, say, openf1=True), say)

    async def _official(
        self, race: Race, session: str
    ) -> tuple[Sequence[Result], Sequence[PitStop]]:
        """Return what the other sources have, which comes hours after OpenF1's."""
        results: Sequence[Result] = ()
        with suppress(PitWallError):
            if session == "sprint":
                return await self.data.sprint(race), ()
            results = await self.data.results(race)
            return results, await self.data.pit_stops(race)
        return results, ()


def _starters(
    recording: Recording, results: Sequence[Result]
) -> list[tuple[str, str, int | None, str]]:
    """Return each one's id, name, position and outcome, in the official order if there is one."""
    if results:
        return [
            (r.driver.id, r.driver.name, r.position, "retired" if retired(r) else r.outcome)
            for r in results
            if r.outcome not in ("did_not_start", "did_not_qualify")
        ]
    cars = [car for car in final_order(recording) if car in recording.laps_by_car]
    return [(who.id, who.name, None, "classified") for who in map(recording.driver, cars)]


TOOLS = (Tyres,)
