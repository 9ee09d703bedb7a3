"""Every tool. The agent, slash commands, buttons and help are all built from this list."""

from typing import Any

from pitwall.tools.head_to_head import HeadToHead
from pitwall.tools.pace import LapTimes
from pitwall.tools.qualifying import Qualifying
from pitwall.tools.records import Records
from pitwall.tools.results import RaceResults
from pitwall.tools.schedule import Schedule
from pitwall.tools.standings import ConstructorStandings, DriverStandings
from pitwall.tools.stops import PitStops
from pitwall.tools.title import TitleOutlook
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
