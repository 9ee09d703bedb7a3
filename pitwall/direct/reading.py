"""A question as a set of meanings, once neighbouring words have been joined."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pitwall.direct.vocabulary import Word
from pitwall.f1.names.index import aliases, fold
from pitwall.f1.names.zones import zone_labels

# These shade a question, and a rule may look at them, but none has to account for them.
_SHADES = frozenset({"past", "and", "total"})
_SINGLE = ("year", "place", "round_number", "ordinal", "rows", "zone", "nationality", "since_year")
_SESSIONS = ("race", "sprint", "qualifying", "weekend")
_GRID_SLOTS = ("last", "ordinal", "grid", "pole")
_YEARS = {"last_year": -1, "this_year": 0, "next_year": 1}


@dataclass(frozen=True)
class Reading:
    words: Sequence[Word]

    @classmethod
    def of(cls, labelled: Sequence[Word], this_year: int) -> "Reading | None":
        """Return None for "from 17th", or for two of something that a call takes one of."""
        words: list[Word] = []
        for word in labelled:
            if word.meaning in _YEARS:
                word = Word("year", number=this_year + _YEARS[word.meaning])
            elif word.meaning == "runner_up":
                word = Word("ordinal", "runner up", 2)
            if word.meaning == "filler":
                continue
            words.append(word)
            while len(words) > 1 and (joined := _join(words[-2], words[-1], this_year)):
                words[-2:] = joined
        if any(a.meaning == "from" and b.meaning in _GRID_SLOTS for a, b in pairwise(words)):
            return None
        reading = cls([_settle(word) for word in words if word.meaning != "from"])
        twice = any(len({*reading.all(meaning)}) > 1 for meaning in _SINGLE)
        return None if twice else reading

    @property
    def meanings(self) -> frozenset[str]:
        return frozenset(word.meaning for word in self.words)

    @property
    def continues(self) -> bool:
        """It opens with "and" or "what about"."""
        return bool(self.words) and self.words[0].meaning == "and"

    def has(self, meanings: str) -> bool:
        """Tell whether any of these space-separated meanings is there."""
        return not self.meanings.isdisjoint(meanings.split())

    def only(self, meanings: str) -> bool:
        """Tell whether these meanings account for every word."""
        return self.meanings <= _SHADES.union(meanings.split())

    def which(self, meanings: str) -> list[str]:
        return [meaning for meaning in meanings.split() if meaning in self.meanings]

    def all(self, meaning: str) -> list[Word]:
        return [word for word in self.words if word.meaning == meaning]

    def names(self, meaning: str) -> list[str]:
        return [*dict.fromkeys(word.text for word in self.all(meaning))]

    def text(self, meaning: str) -> str | None:
        return next((word.text for word in self.all(meaning)), None)

    def number(self, meaning: str) -> int | None:
        return next((word.number for word in self.all(meaning)), None)

    def without(self, meaning: str, *added: Word) -> "Reading":
        return Reading([*(word for word in self.words if word.meaning != meaning), *added])


def _join(left: Word, right: Word, this_year: int) -> list[Word] | None:
    """Return what two neighbours mean together, if that is more than each alone."""
    match left.meaning, right.meaning:
        case (("round" | "race"), "number"):
            return [Word("round_number", number=right.number)]
        case "top", "number":
            return [Word("rows", number=right.number)]
        case (("place" | "grand_prix" | "championship" | "standings" | "champion"), "number"):
            year = right.number + (2000 if right.number <= this_year % 100 + 1 else 1900)
            return [left, Word("year", number=year)] if len(right.text) == 2 else None
        case (("from" | "since"), "year"):
            return [Word("since_year", number=right.number)]
        case "place", "time" if right.text == "time" and left.text in zone_labels():
            return [Word("zone", left.text)]
        case "time", "place" if left.text != "time" and right.text in zone_labels():
            return [Word("what_time"), Word("zone", right.text)]
        case "zone", "time":
            return [left]
        case "place", "race" if _is_grand_prix(right):
            return [Word("grand_prix", left.text)]
        case "race", "place" if _is_grand_prix(left):
            return [Word("grand_prix", right.text)]
        case "last", "place" if _settle(right) == right:
            return [Word("latest_edition"), right]
        case "last", session if session in _SESSIONS:
            return [Word("last_race"), right]
        case "last", "grand_prix":
            return [Word("latest_edition"), right]
        case "race", "last" if right.text == "passada":
            return [Word("last_race"), left]
        case "ordinal", "stint":
            return [Word("stint_number", number=left.number)]
        case (("last" | "final"), "stint") | ("stint", "final"):
            return [Word("final_stint")]
        case "stint", "number":
            return [Word("stint_number", number=right.number)]
        case "ordinal", "race":
            return [Word("nth_race", number=left.number)]
        case (("race" | "win" | "result" | "sprint"), "after"):
            return [Word("beyond_us")]  # "The race after Monza". No rule takes this meaning.
        case "most", ("team" | "driver" | "season"):
            return [Word("beyond_us")]  # "Won for the most teams".
        case "final", "race":
            return [Word("finale")]
    return None


def _is_grand_prix(word: Word) -> bool:
    return word.text.startswith(("gp", "grand"))


def _settle(word: Word) -> Word:
    """Read "Brazilian" as a nationality, unless "GP" stood beside it."""
    if word.meaning == "grand_prix":
        return Word("place", f"{word.text} GP")
    if word.meaning == "place" and word.text in map(fold, aliases("nationalities")):
        return Word("nationality", word.text)
    return word
