"""Put a file of fan questions to the product, with whatever model is configured, or none.

python -m evals.questions questions.jsonl [--only TEXT] [--plain] [--limit N]

A line holds `id`, `thread` (the last message is judged), `now`, and optionally `expect` (lists, of
each of which one member must be in the reply), `forbid`, `first`, `plain` and `right`.
"""

import asyncio
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from pitwall.cards.text import reply_text
from pitwall.clock import Clock
from pitwall.core import open_core
from pitwall.f1.model import Roster
from pitwall.settings import Settings
from pitwall.turns import HISTORY_TURNS, Answer, Question, Turn

Case = Mapping[str, Any]


def judge(case: Case, lead: str, text: str, fields: Sequence[Collection[str]] = ()) -> bool:
    """Say whether a reply is right.

    `first` must be in the lead, before any rival: the others of whichever of `fields` holds it
    (all drivers, all teams), or else the case's other expected names.
    """
    if not all(any(_find(word, text) for word in words) for words in case.get("expect", ())):
        return False
    if any(_find(word, text) for word in case.get("forbid", ())):
        return False
    if not (first := case.get("first")):
        return True
    if not (found := _find(first, lead)):
        return False
    others = [words[0] for words in case.get("expect", ()) if words[0].isalpha()]
    rivals = next((field for field in fields if _plain(first) in map(_plain, field)), others)
    # The word before may be a first name that is someone else's surname.
    before = re.sub(r"\w+ $", "", _plain(lead)[: found.start()])
    return not any(_find(rival, before) for rival in rivals if _plain(rival) in before)


@click.command()
@click.argument("path", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--only", default="", help="Only cases whose id holds this text.")
@click.option("--plain", is_flag=True, help="Only cases that need no model.")
@click.option("--limit", type=int, help="Stop after this many cases.")
def main(path: Path, only: str, plain: bool, limit: int | None) -> None:
    """Judge the answers to the questions in PATH. Exits with 1 if any is wrong."""
    cases = [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]
    chosen = [case for case in cases if only in case["id"] and (case.get("plain") or not plain)]
    counts = asyncio.run(run(chosen[:limit], Settings.load()))
    click.echo()
    for name, count in sorted(counts.items()):
        click.echo(f"{name}: {count}")
    raise SystemExit(1 if counts["verdict wrong"] else 0)


async def run(cases: Sequence[Case], settings: Settings) -> Counter[str]:
    counts = Counter({f"verdict {verdict}": 0 for verdict in ("right", "wrong", "unanswered")})
    clock = _CaseClock()
    async with open_core(settings, clock) as core:
        fields = _fields(await core.data.roster())
        for case in cases:
            clock.instant = datetime.fromisoformat(case["now"])
            history: list[Turn] = []
            for text in case["thread"]:
                question = Question(text, thread=case["id"])
                answer = await core.engineer.answer(question, history[-HISTORY_TURNS:])
                history.append(answer.turn)
                counts["model calls"] += answer.model_calls
            verdict = _verdict(case, answer, fields)
            counts.update([f"verdict {verdict}", *_notes(answer)])
            if case.get("plain") and case.get("lang") in ("en", "pt"):
                counts[f"plain en/pt {verdict}"] += 1
            click.echo(f"{verdict.upper():10} {case['id']} ({', '.join(_notes(answer))})")
            click.echo(f"    Q: {' / '.join(case['thread'])}\n    A: {answer.reply.lead}")
            if verdict == "wrong":
                click.echo(f"    Right: {case.get('right')}")
    return counts


class _CaseClock(Clock):
    instant: datetime | None = None

    def now(self) -> datetime:
        return self.instant or super().now()


def _verdict(case: Case, answer: Answer, fields: Sequence[Collection[str]]) -> str:
    if answer.route == "none" or (answer.draft and answer.draft.failure and not answer.reply.cards):
        return "unanswered"
    return "right" if judge(case, answer.reply.lead, reply_text(answer.reply), fields) else "wrong"


def _notes(answer: Answer) -> list[str]:
    notes = [f"route {answer.route}"]
    if answer.draft and answer.draft.check:
        notes.append(f"fact check {answer.draft.check}")
    if answer.draft and answer.draft.failure:
        notes.append(f"model failure {answer.draft.failure}")
    return notes


def _fields(roster: Roster) -> list[set[str]]:
    teams = {career.who.name.removesuffix(" F1 Team") for career in roster.teams}
    return [{career.who.family_name for career in roster.drivers} - teams, teams]


def _find(word: str, text: str) -> re.Match[str] | None:
    """Find a whole word or number: 1 is not in 1.5, 21 or 1:20."""
    return re.search(rf"(?<!\w)(?<!\d[.,:]){re.escape(_plain(word))}(?!\w|[.,:]\d)", _plain(text))


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


if __name__ == "__main__":
    main()
