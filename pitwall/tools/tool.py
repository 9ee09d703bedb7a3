"""What every tool is made of."""

from abc import ABC, abstractmethod
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from pitwall.archive.race_data import RaceData
from pitwall.cards.charts.painter import Drawing
from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.clock import Clock
from pitwall.f1.model import FIRST_SEASON, RaceKey
from pitwall.tools.lookup import Lookup


def _split_commas(value: object) -> object:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return value


COMMA_LIST = BeforeValidator(_split_commas)
"""Lets a button, a slash command or a small model give a list as `max,lando`."""

Name = Annotated[str, Field(min_length=1, max_length=80)]
Season = Annotated[int, Field(ge=FIRST_SEASON, le=2100, description="Year")]
AnySeason = Annotated[
    int | None, Field(ge=FIRST_SEASON, le=2100, description="Only if the user gave a year")
]
Round = Annotated[
    int | None, Field(ge=1, le=40, description="Instead of race, if the user gave a round number")
]
RaceName = Annotated[
    Name | None, Field(description="Grand Prix, country, city, circuit, 'last' or 'next'")
]
Drivers = Annotated[
    list[Name] | None, COMMA_LIST, Field(max_length=6, description="Only those the user named")
]
# Models send 0 for "none".
Position = Annotated[int | None, Field(ge=0, le=60, description="Only if one was asked about")]
Limit = Annotated[int, Field(ge=1, le=200, description="Rows; default 10")]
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

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


R = TypeVar("R", bound=ToolResult)


class Tool(ABC, Generic[R]):
    """A subject: an async method called `name` that returns an `R`, and how to show that.

    The method's docstring and annotations are all that a model knows about it.
    """

    name: ClassVar[str]
    command: ClassVar[str]
    """Its slash subcommand, described in the catalogues under `command.COMMAND`."""

    def __init__(self, data: RaceData, lookup: Lookup, clock: Clock) -> None:
        self.data = data
        self.lookup = lookup
        self.clock = clock

    @abstractmethod
    def lead(self, result: R, focus: str | None, say: Wording) -> str:
        """Write the answer in a sentence or two, naming it first."""

    @abstractmethod
    def card(self, result: R, say: Wording) -> Card: ...

    async def drawing(self, result: R, say: Wording) -> Drawing | None:
        """Describe the chart for the card, if it has one."""
        return None
