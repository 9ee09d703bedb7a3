"""The circuit's weather station, from a session's start to its flag."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from pitwall.archive.track.sessions import Held
from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.f1.track.completeness import is_over
from pitwall.f1.track.course import Course, segments
from pitwall.f1.track.rows import RACES, TrackSession
from pitwall.subjects.weather import view
from pitwall.subjects.weather.facts import Conditions, Range
from pitwall.subjects.weather.picks import PICKS
from pitwall.tools.coverage import DataTopic
from pitwall.tools.tool import RaceName, Round, Season
from pitwall.tools.track import AnySession, TrackTool
from pitwall.voice.leads import lead_of

_BEFORE = timedelta(hours=1)
_ENOUGH = 0.8
"""With fewer of the minutes' readings than this, "no rain" would be a guess."""


class Weather(TrackTool[Conditions]):
    name = "get_weather"
    part_of, about = "get_race_story", "weather"
    covers = (DataTopic.WEATHER,)
    picks = PICKS
    needs_a_start = True

    async def get_weather(
        self,
        season: Season,
        race: RaceName = None,
        round: Round = None,
        session: AnySession = "race",
    ) -> Conditions:
        """Measured rain and heat."""
        found = await self.find(await self.locate(season, race, round, session), session)
        recording, span = found.held.recording, _span(found.held, session)
        known = [one for one in recording.weather if one.is_raining is not None]
        during = [one for one in known if span and span[0] <= one.at <= span[1]]
        if (
            not (span and during)
            or len(during) + 1 < (span[1] - span[0]).total_seconds() / 60 * _ENOUGH
        ):
            raise self.lookup.sessions.lacks(found.choice.race, session)
        wet, course = [one.at for one in during if one.is_raining], Course.of(recording)
        laps = {course.lap_at(at) for at in wet} if session in RACES else set()
        is_on = bool(found.held.instant and not course.flag)
        shown = during[-1:] if is_on else during
        return Conditions(
            **found.header,
            air_celsius=_range(one.air_c for one in shown),
            track_celsius=_range(one.track_c for one in shown),
            humidity_percent=_range(one.humidity for one in shown),
            wind_kph=_range(one.wind_mps and one.wind_mps * 3.6 for one in shown),
            readings=len(during),
            readings_with_rain=len(wet),
            is_raining_now=during[-1].is_raining if is_on else None,
            rain_on_laps=sorted(laps) or None,
            rain_before_the_start=any(
                one.is_raining for one in known if span[0] - _BEFORE <= one.at < span[0]
            ),
        )

    def lead(self, result: Conditions, focus: str | None, say: Wording) -> str:
        return lead_of(PICKS, result, focus, say)

    def card(self, result: Conditions, say: Wording) -> Card:
        return view.card(result, say)


def _span(held: Held, session: TrackSession) -> tuple[datetime, datetime] | None:
    if session in RACES:
        course = Course.of(held.recording)
        end = course.flag.at if course.flag else held.instant
        return (course.start, end) if course.start and end else None
    parts = segments(held.recording)
    return (parts[0][0], parts[-1][1]) if is_over(held.recording, session) else None


def _range(values: Iterable[float | None]) -> Range | None:
    known = [round(value, 1) for value in values if value is not None]
    return Range(low=min(known), high=max(known)) if known else None


TOOLS = (Weather,)
