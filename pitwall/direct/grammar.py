"""What a subject gives the reader: `GRAMMAR`, in its `rule.py`."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from symtable import SymbolTable, symtable
from types import ModuleType
from typing import TYPE_CHECKING

from pitwall.cards.reply import ToolCall
from pitwall.direct import meanings
from pitwall.folders import subject_modules
from pitwall.tools.topic import Topic

if TYPE_CHECKING:
    from pitwall.direct.meanings import Meanings
    from pitwall.direct.reading import Reading
    from pitwall.direct.setting import Setting

Rule = Callable[["Reading", "Setting"], ToolCall | None]
Watching = Callable[["Reading", Topic | None, "Setting"], ToolCall | None]
FollowUp = Callable[["Reading", Topic, "Setting"], ToolCall | None]

# Walking the syntax trees instead would take a twelfth of a single answer's time.
_DOTTED = re.compile(r"\b(\w+)\.(\w+)")
_QUOTED = re.compile(r"""\.(?:has|only|marked|which|names|text|number|without)\(["'](\w+)""")


@dataclass(frozen=True)
class Grammar:
    rules: Sequence[Rule]
    """Each fits only if it accounts for every word, and knows no thread."""
    follow_ups: Mapping[str, FollowUp] = field(default_factory=dict)
    """By tool: what reads a fragment, such as "and Norris?", after an answer of that tool."""
    first: Sequence[Rule] = ()
    """Tried before any subject's `rules`: they ask for one fact."""
    last: Sequence[Rule] = ()
    """Tried if nothing else fits."""
    terms: Callable[[str], ToolCall | None] | None = None
    """Explains a term, given in folded words. It may be slow."""
    contrasts: Callable[[str], ToolCall | None] | None = None
    """The same for two terms, and the word that joins them."""
    guess: "Meanings | None" = None
    """Beside the names of a question that nothing fits, it makes a likely reading."""
    watching: Watching | None = None
    """Tried before all else, in any thread, while the asker is watching a race."""


@cache
def grammars() -> tuple[Grammar, ...]:
    return tuple(checked(module).GRAMMAR for module in subject_modules("rule"))


def checked(rules: ModuleType) -> ModuleType:
    """Refuse a misspelt meaning now. Python would wait until a question reached its line."""
    source, known = Path(str(rules.__file__)).read_text("utf-8"), vars(rules)
    dotted = (name for owner, name in _DOTTED.findall(source) if known.get(owner) is meanings)
    undeclared = [
        *(name for name in dotted if not hasattr(meanings, name)),
        *(
            name
            for name in _constants(symtable(source, rules.__name__, "exec"))
            if name not in known
        ),
        *_QUOTED.findall(source),
    ]
    if undeclared:
        raise NameError(f"{rules.__name__} uses {undeclared[0]!r}, which is no declared meaning")
    return rules


def _constants(scope: SymbolTable) -> Iterator[str]:
    names = filter(str.isupper, scope.get_identifiers())
    yield from (name for name in names if scope.lookup(name).is_global())
    for inner in scope.get_children():
        yield from _constants(inner)
