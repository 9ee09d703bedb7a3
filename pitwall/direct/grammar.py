"""What a subject gives the reader: `GRAMMAR`, in its `rule.py`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from pitwall.cards.reply import ToolCall
from pitwall.folders import subject_modules
from pitwall.tools.topic import Topic

if TYPE_CHECKING:
    from pitwall.direct.reading import Reading
    from pitwall.direct.setting import Setting

Rule = Callable[["Reading", "Setting"], ToolCall | None]
FollowUp = Callable[["Reading", Topic, "Setting"], ToolCall | None]

_NOT_CODE = re.compile(r'""".*?"""|"[^"\n]*"|#[^\n]*', re.DOTALL)
_MEANING = re.compile(r"(?<![.\w])(?:m\.\w+|_?[A-Z][A-Z0-9_]+\b)")


@dataclass(frozen=True)
class Grammar:
    rules: Sequence[Rule]
    """Each fits only if it accounts for every word, and knows no thread."""
    follow_ups: Mapping[str, FollowUp] = field(default_factory=dict)
    """By tool: what reads a fragment, such as "and Norris?", after an answer of that tool."""


@cache
def grammars() -> tuple[Grammar, ...]:
    return tuple(checked(module).GRAMMAR for module in subject_modules("rule"))


def checked(rules: ModuleType) -> ModuleType:
    """Refuse a misspelt meaning now. Python would wait until a question reached its line."""
    source = Path(str(rules.__file__)).read_text(encoding="utf-8")
    for name in {*_MEANING.findall(_NOT_CODE.sub("", source))}:
        try:
            attrgetter(name)(rules)
        except AttributeError:
            raise NameError(f"{rules.__name__} uses {name}, which is not declared") from None
    return rules
