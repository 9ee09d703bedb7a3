"""A rule or a piece of jargon, from the glossary."""

import asyncio
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from pitwall.cards.reply import Card
from pitwall.cards.wording import DEFAULT_LANGUAGE, Wording, languages
from pitwall.errors import UnknownName
from pitwall.subjects.rules import glossary, view
from pitwall.subjects.rules.facts import Rule
from pitwall.subjects.rules.picks import PICKS
from pitwall.tools.tool import AnySeason, Name, Tool
from pitwall.voice.leads import lead_of


class Rules(Tool[Rule]):
    name = "get_rule"
    command = "rule"
    picks = PICKS
    leads_itself = True

    async def get_rule(
        self,
        term: Annotated[Name, Field(description="Such as undercut, blue flag or points")],
        season: AnySeason = None,
    ) -> Rule:
        """Explain a rule or jargon."""
        terms = await asyncio.to_thread(glossary.both, term) or (term,)
        year = season or self.clock.now().year
        entry, *others = [await asyncio.to_thread(glossary.find, each, year) for each in terms]
        beside = next((other for other in others if other is not entry), None)
        if entry is None:
            raise UnknownName(
                f"the glossary has no {term!r}; it has: {', '.join(glossary.titles())}",
                "error.unknown_term",
            )
        words = entry.in_language(DEFAULT_LANGUAGE)
        return Rule(
            term=words.title,
            text=words.text,
            from_season=entry.first_season,
            to_season=entry.last_season,
            does_not_describe=season if season and entry.distance(season) else None,
            season=season,
            also_that_season=[*glossary.oddities(entry, season)] or None if season else None,
            source=entry.source,
            other_text=beside and beside.in_language(DEFAULT_LANGUAGE).text,
            entry=entry,
            beside=beside,
        )

    def suggest(self, argument: str) -> Sequence[str]:
        if argument != "term":
            return ()
        return [*dict.fromkeys(title for code in languages() for title in glossary.titles(code))]

    def lead(self, result: Rule, focus: str | None, say: Wording) -> str:
        return lead_of(PICKS, result, focus, say)

    def card(self, result: Rule, say: Wording) -> Card:
        return view.card(result, say)


TOOLS = (Rules,)
