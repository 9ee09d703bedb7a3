"""Every subject's tools. The agent, slash commands, buttons and help are all built from these."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from pitwall.folders import subject_modules
from pitwall.tools.arguments import result_type
from pitwall.tools.coverage import DataTopic
from pitwall.tools.fields import FieldMeaning, meanings_of
from pitwall.tools.tool import Tool

TOOLS: tuple[type[Tool[Any]], ...] = tuple(
    tool for module in subject_modules("tool") for tool in module.TOOLS
)


def lacking(added: Iterable[type[Tool[Any]]] = (), is_live: bool = False) -> tuple[DataTopic, ...]:
    """Return what no subject covers, nor any tool that a program has added.

    Live timing is lacking too, unless there is an account for it.
    """
    covered = {topic for tool in (*TOOLS, *added) for topic in tool.covers}
    covered -= set() if is_live else {DataTopic.LIVE}
    return tuple(topic for topic in DataTopic if topic not in covered)


LACKING = lacking()


@cache
def field_meanings() -> dict[str, FieldMeaning]:
    """Return what each path means in any tool's result."""
    return declared_meanings(TOOLS)


def declared_meanings(tools: Iterable[type[Tool[Any]]]) -> dict[str, FieldMeaning]:
    """A model sees only a field's name, so one path must be of one kind in every result."""
    meanings: dict[str, FieldMeaning] = {}
    for tool in tools:
        for path, meaning in meanings_of(result_type(tool)):
            if meaning is None:
                raise TypeError(f"{tool.name}: annotate {path} with its Kind")
            if meanings.setdefault(path, meaning).kind != meaning.kind:
                raise TypeError(
                    f"{tool.name}: elsewhere {path} is {meanings[path].kind}; rename it"
                )
    return meanings
