"""Race control's penalties, flags and deleted laps."""

from collections import Counter
from contextlib import suppress

from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.errors import PitWallError
from pitwall.f1.times import format_time
from pitwall.f1.track.completeness import is_over
from pitwall.f1.track.course import Course
from pitwall.f1.track.flags import race_periods, session_flags
from pitwall.f1.track.rows import RACES, Recording
from pitwall.f1.track.stewards import Deletion, Penalty, deletions, penalties
from pitwall.subjects.control import view
from pitwall.subjects.control.facts import Announced, ControlReport, Deleted, Interruption, Struck
from pitwall.subjects.control.picks import PICKS
from pitwall.tools.coverage import DataTopic
from pitwall.tools.tool import Drivers, RaceName, Round, Season
from pitwall.tools.track import AnySession, Found, TrackTool
from pitwall.voice.leads import lead_of


class RaceControl(TrackTool[ControlReport]):
    name = "get_race_control"
    command = "control"
    part_of, about = "get_race_story", "race_control"
    covers = (DataTopic.PENALTIES,)
    picks = PICKS
    needs_a_start = True

    async def get_race_control(
        self,
        season: Season,
        race: RaceName = None,
        round: Round = None,
        drivers: Drivers = None,
        session: AnySession = "race",
    ) -> ControlReport:
        """Penalties and why, safety cars, red flags, deleted laps."""
        found = await self.find(await self.locate(season, race, round, session), session, drivers)
        recording, is_a_race = found.held.recording, session in RACES
        # Messages that end early would pass for a session with no penalty.
        if not (is_over(recording, session) or (found.held.instant and recording.messages)):
            raise self.lookup.sessions.lacks(found.choice.race, session)
        given, struck = penalties(recording.messages), deletions(recording.messages)
        if drivers:
            given = [one for one in given if one.car in found.named]
            struck = [one for one in struck if one.car in found.named]
        periods = (
            race_periods(recording, Course.of(recording)) if is_a_race else session_flags(recording)
        )
        return ControlReport(
            **found.header,
            penalties_announced=[_announced(one, recording, is_a_race) for one in given],
            interruptions=[
                Interruption(flag=one.flag, from_lap=one.first_lap, to_lap=one.last_lap)
                for one in periods
            ],
            deleted_laps=[
                Deleted(
                    driver=recording.driver(car).name,
                    count=count,
                    deleted=[_struck(one) for one in struck if one.car == car] if drivers else None,
                )
                for car, count in Counter(one.car for one in struck).most_common()
            ],
            present=tuple(driver.name for driver in found.named.values()),
            grid_drops=await self._grid_drops(found) if session == "race" else {},
        )

    async def _grid_drops(self, found: Found) -> dict[str, int | None]:
        """Race control does not announce these, and they may be the penalty that was meant."""
        if found.named and not found.held.instant:
            with suppress(PitWallError):
                return {
                    result.driver.name: own.grid_penalty
                    for result in await self.data.results(found.choice.race)
                    if result.driver in found.named.values() and (own := result.official)
                    if own.grid_penalty or own.sent_to_the_back
                }
        return {}

    def lead(self, result: ControlReport, focus: str | None, say: Wording) -> str:
        return lead_of(PICKS, result, focus, say)

    def card(self, result: ControlReport, say: Wording) -> Card:
        return view.card(result, say)


def _announced(one: Penalty, recording: Recording, is_a_race: bool) -> Announced:
    return Announced(
        driver=recording.driver(one.car).name,
        sanction=one.sanction,
        seconds=None if one.sanction == "grid" else one.amount,
        places=one.amount if one.sanction == "grid" else None,
        reason=one.reason,
        announced_on_lap=one.lap if is_a_race else None,
        penalty=one,
    )


def _struck(one: Deletion) -> Struck:
    time = format_time(one.time_ms) if one.time_ms else None
    return Struck(lap=one.lap, time=time, reason=one.reason, turn=one.turn)


TOOLS = (RaceControl,)
