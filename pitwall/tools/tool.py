"""What every tool is made of."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import StrEnum, auto
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from pitwall.archive.race_data import RaceData
from pitwall.cards.charts.painter import Drawing
from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.clock import Clock
from pitwall.errors import NotRunYet, PitWallError
from pitwall.f1.model import FIRST_SEASON, RaceKey
from pitwall.tools.coverage import DataTopic
from pitwall.tools.lookup import Lookup
from pitwall.tools.picks import Picks
from pitwall.tools.topic import Scale, Topic


class Naming(StrEnum):
    """What an argument takes the names of, for autocomplete. It goes in the annotation."""

    RACE = auto()
    CIRCUIT = auto()
    DRIVER = auto()
    TEAM = auto()
    CONTENDER = auto()
    """A driver or a team."""
    TIMEZONE = auto()


def _split_commas(value: object) -> object:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return [value] if isinstance(value, int | float) else value


def _read_position(value: object) -> object:
    return re.sub(r"(?i)^\s*p(?=\d)", "", value) if isinstance(value, str) else value


COMMA_LIST = BeforeValidator(_split_commas)
"""Lets a button, a slash command or a small model give a list as `max,lando`."""

Name = Annotated[str, Field(min_length=1, max_length=80)]
Season = Annotated[int, Field(ge=FIRST_SEASON, le=2100, description="Year")]
AnySeason = Annotated[int | None, Field(ge=FIRST_SEASON, le=2100, description="Only if given")]
Round = Annotated[int | None, Field(ge=1, le=40, description="Only if given")]
RaceName = Annotated[
    Name | None,
    Field(description="GP, place, 'last' or 'next'"),
    Naming.RACE,
]
Drivers = Annotated[
    list[Name] | None,
    COMMA_LIST,
    Field(max_length=6, description="Only those named"),
    Naming.DRIVER,
]
# Models send 0 for "none".
Position = Annotated[
    int | None,
    Field(ge=0, le=60, description="Only if asked"),
    BeforeValidator(_read_position),
]
Limit = Annotated[int, Field(ge=1, le=200, description="Default 10")]
WantsChart = Annotated[bool, Field(description="Attach a chart")]
Number = int | float

TOP = 10
ALL_ROWS = 200


class Facts(BaseModel):
    """Part of a result. None is left out of the JSON, as are fields marked `exclude`."""

    model_config = ConfigDict(frozen=True, defer_build=True, arbitrary_types_allowed=True)


class ToolResult(Facts):
    rests_on: RaceKey | None = Field(default=None, exclude=True)
    """The latest weekend whose results this may give away, for spoiler windows."""
    is_as_watched: bool = Field(default=False, exclude=True)
    """It stops where the asker is in a race, and so gives nothing away to them."""

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)

    def thread_topic(self, focus: str | None) -> Topic:
        """Say what this is about, for follow-ups. `focus` is what its lead gave first."""
        return Topic()


R = TypeVar("R", bound=ToolResult)


class Tool(ABC, Generic[R]):
    """A subject: an async method called `name` that returns an `R`, and how to show that.

    The method's docstring and annotations are all that a model knows about it.
    """

    name: ClassVar[str]
    command: ClassVar[str] = ""
    """Its slash subcommand, described in the catalogues under `command.COMMAND`."""
    part_of: ClassVar[str | None] = None
    about: ClassVar[str] = ""
    """A part is offered as the tool that it is `part_of`, called with this `about`. It needs no
    subcommand of its own.
    """
    is_openf1s: ClassVar[bool] = False
    """Its card credits OpenF1 alone."""
    scale: ClassVar[Scale] = Scale.CAREER
    covers: ClassVar[tuple[DataTopic, ...]] = ()
    picks: ClassVar[Picks[Any] | None] = None
    """What a model can have said of its result. With none, that is the whole lead."""
    leads_itself: ClassVar[bool] = False
    """The fact check cannot read claims about it, so code writes its lead in either voice."""
    more_arguments: ClassVar[Mapping[str, Any]] = {}
    """The annotations of optional arguments that its method takes as `**keywords`."""

    def __init__(self, data: RaceData, lookup: Lookup, clock: Clock) -> None:
        self.data = data
        self.lookup = lookup
        self.clock = clock

    @abstractmethod
    def lead(self, result: R, focus: str | None, say: Wording) -> str:
        """Write the answer in a sentence or two, naming it first."""

    @abstractmethod
    def card(self, result: R, say: Wording) -> Card: ...

    def in_question(self, result: R, focus: str | None) -> R:
        """Return the part of a result that its card should show."""
        return result

    async def drawing(self, result: R, say: Wording) -> Drawing | None:
        """Describe the chart for the card, if it has one."""
        return None

    async def complete(self, args: Mapping[str, Any], timezone: str | None) -> dict[str, Any]:
        """Fill in what a plain question or a command leaves out. `args` are not validated."""
        if self.scale in (Scale.RACE, Scale.TABLE) and not args.get("season"):
            return {**args, "season": self.clock.now().year}
        return {**args}

    def suggest(self, argument: str) -> Sequence[str]:
        """Return the values of an argument that takes neither names nor a declared choice."""
        return ()

    async def instead(self, args: Mapping[str, Any], error: NotRunYet) -> NotRunYet:
        """Return the error to raise, with `but` if there is something to show meanwhile."""
        return error

    async def asked(self, args: Mapping[str, Any]) -> Topic:
        """Say what a call with no result was about. `args` are the valid ones only."""
        season, drivers = args.get("season"), []
        names = args.get("drivers") or filter(None, [args.get("driver")])
        with suppress(PitWallError):
            drivers = [(await self.lookup.driver(name, season)).name for name in names]
        return Topic(
            scale=self.scale,
            season=season,
            drivers=tuple(drivers),
            position=args.get("position") or None,
            answered=False,
        )
