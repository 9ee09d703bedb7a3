"""Every tool. The agent, slash commands, buttons and help are all built from this list."""

from typing import Any

from pitwall.subjects.head_to_head.tool import HeadToHead
from pitwall.subjects.pace.tool import LapTimes
from pitwall.subjects.qualifying.tool import Qualifying
from pitwall.subjects.records.tool import Records
from pitwall.subjects.results.tool import RaceResults
from pitwall.subjects.schedule.tool import Schedule
from pitwall.subjects.standings.tool import ConstructorStandings, DriverStandings
from pitwall.subjects.stops.tool import PitStops
from pitwall.subjects.title.tool import TitleOutlook
from pitwall.tools.tool import Tool

TOOLS: tuple[type[Tool[Any]], ...] = (
    RaceResults,
    Qualifying,
    DriverStandings,
    ConstructorStandings,
    LapTimes,
    PitStops,
    Schedule,
    Records,
    HeadToHead,
    TitleOutlook,
)
