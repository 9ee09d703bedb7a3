"""A question as a set of meanings, once neighbouring words have been joined."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pitwall.direct.vocabulary import Word
from pitwall.f1.names.index import aliases, fold
from pitwall.f1.names.zones import zone_labels
from pitwall.tools.tool import ALL_ROWS, TOP

SUBJECTS = "driver_name team_name"
CONTEST = "championship constructors champion title standings"
PRACTICE = "fp1 fp2 fp3"

# These shade a question, and a rule may look at them, but none has to account for them.
_SHADES = frozenset({"past", "and", "total", "in_place"})
_SINGLE = ("year", "place", "round_number", "ordinal", "rows", "zone", "nationality", "since_year")
_SESSIONS = ("race", "sprint", "qualifying", "weekend")
_GRID_SLOTS = ("last", "ordinal", "grid", "pole")
_AFTERTHOUGHTS = {"gap", "where", "when", "what_time", "time", "tyres", "which_lap", "past"}
_QUESTION_WORDS = {"and", "who", "when", "what_time", "where", "how"}
_SHORTHAND = {
    "runner_up": [Word("ordinal", number=2)],
    "wdc": [Word("championship"), Word("driver")],
    "wdcs": [Word("titles"), Word("driver")],
    "led": [Word("past"), Word("lead")],
}
_YEARS = {"last_year": -1, "this_year": 0, "next_year": 1}


@dataclass(frozen=True)
class Reading:
    words: Sequence[Word]

    @classmethod
    def of(cls, labelled: Sequence[Word], this_year: int) -> "Reading | None":
        """Return None for "from 17th", two questions in one, or two of what a call takes one of."""
        words: list[Word] = []
        located = any(a.meaning == "at" and b.meaning == "place" for a, b in pairwise(labelled))
        for word in labelled:
            if word.meaning in _YEARS:
                word = Word("year", number=this_year + _YEARS[word.meaning])
            if word.meaning not in ("filler", "at"):
                words += _SHORTHAND.get(word.meaning, [word])
            while len(words) > 1 and (joined := _join(words[-2], words[-1], this_year)):
                words[-2:] = joined
        if _two_questions(words) or any(
            a.meaning == "from" and b.meaning in _GRID_SLOTS for a, b in pairwise(words)
        ):
            return None
        reading = cls([_settle(word) for word in words if word.meaning != "from"])
        reading = reading.plus(Word("in_place")) if located else reading
        if (
            reading.has("season")
            and reading.has("nth_race finale last_race")
            and not reading.has("year")
        ):
            reading = reading.without("season").plus(Word("year", number=this_year))
        twice = any(len({*reading.all(meaning)}) > 1 for meaning in _SINGLE)
        return None if twice else reading

    @property
    def meanings(self) -> frozenset[str]:
        return frozenset(word.meaning for word in self.words)

    @property
    def continues(self) -> bool:
        """It opens with "and" or "what about"."""
        return bool(self.words) and self.words[0].meaning == "and"

    @property
    def subjects(self) -> list[str]:
        return self.names("driver_name") + self.names("team_name")

    @property
    def rows(self) -> int | None:
        """The rows asked for, if that is more than a table has anyway."""
        asked = ALL_ROWS if self.has("full") else self.number("rows") or 0
        return asked if asked > TOP else None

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

    def without(self, meanings: str) -> "Reading":
        return Reading([word for word in self.words if word.meaning not in meanings.split()])

    def plus(self, *added: Word | None) -> "Reading":
        return Reading([*self.words, *filter(None, added)])


def _two_questions(words: Sequence[Word]) -> bool:
    """Allow an inner "and" between names, after a question word, or before "by how much"."""
    meanings = [word.meaning for word in words]
    return any(
        meaning == "and"
        and not {*meanings[index + 1 :]} <= _AFTERTHOUGHTS
        and not {meanings[index - 1], meanings[index + 1]} <= {*SUBJECTS.split()}
        and not {*meanings[:index]} <= _QUESTION_WORDS
        for index, meaning in enumerate(meanings)
    )


def _join(left: Word, right: Word, this_year: int) -> list[Word] | None:
    """Return what two neighbours mean together, if that is more than each alone."""
    match left.meaning, right.meaning:
        case (("round" | "race"), "number"):
            return [Word("round_number", number=right.number)]
        case "top", "number":
            return [Word("rows", number=right.number)]
        case (
            ("place" | "grand_prix" | "driver" | "championship" | "standings" | "champion"),
            "number",
        ):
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
        case (("last" | "last_race"), "grand_prix"):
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
