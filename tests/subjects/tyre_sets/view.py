from pitwall.subjects.tyre_sets.facts import Sets

from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording


def lead(result: Sets, say: Wording) -> str:
    return say("sets.used", driver=result.driver, count=result.sets, race=result.title(say))


def card(result: Sets, say: Wording) -> Card:
    return Card(result.title(say))
