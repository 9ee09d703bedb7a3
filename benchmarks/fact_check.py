"""Score the fact check on seeded sentences about real races.

    python -m benchmarks.fact_check [--show]

Each wording in `wordings/` is filled from a real tool result, then spoiled in two ways: one figure
is altered, or its driver is swapped. The check was tuned on `tuning.toml`, never on `fresh.toml`.
"""

import asyncio
import re
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.fact_scenes import Scene, draw_scene, flatten
from pitwall.agent.fact_check.check import unsupported
from pitwall.agent.fact_check.evidence import Evidence
from pitwall.archive.database import ARCHIVE_FILE
from pitwall.archive.keeper import import_dump
from pitwall.cards.wording import wording
from pitwall.clock import Clock
from pitwall.core import Core, open_core
from pitwall.settings import Settings
from tests.support.shared import ROUND_11_DUMP, SHARED, SUMMER_BREAK

WORDINGS = Path(__file__).parent / "wordings"
SCENES_PER_WORDING = 6
TARGETS = {"true": "at most 2%", "altered": "at least 99%", "swapped": "at least 90%"}
SLOT = re.compile(r"\{([\w.]+)(?::(\w+))?\}")
WORDS = {
    ("en", "word"): "zero one two three four five six seven eight nine ten eleven twelve",
    ("pt", "word"): "zero um dois três quatro cinco seis sete oito nove dez onze doze",
    ("es", "word"): "cero un dos tres cuatro cinco seis siete ocho nueve diez once doce",
    ("en", "nth"): "0th first second third fourth fifth sixth seventh eighth ninth tenth",
    ("pt", "nth"): "0º primeiro segundo terceiro quarto quinto sexto sétimo oitavo nono décimo",
    ("es", "nth"): "0º primero segundo tercero cuarto quinto sexto séptimo octavo noveno décimo",
}
SPANISH_MONTHS = (
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
)


async def main() -> None:
    now = datetime.fromisoformat(SUMMER_BREAK)
    with tempfile.TemporaryDirectory() as home, (SHARED / ROUND_11_DUMP).open("rb") as dump:
        import_dump(dump, Path(home) / ARCHIVE_FILE, now)
        async with open_core(Settings(home=Path(home), offline=True), Clock(now)) as core:
            for name in ("tuning", "fresh"):
                await report(name, core, show="--show" in sys.argv)


async def report(name: str, core: Core, show: bool) -> None:
    totals, stopped = await score(name, core, SCENES_PER_WORDING, show)
    print(f"{name} wordings: {totals.total()} sentences")
    for kind, target in TARGETS.items():
        share = f"{stopped[kind]} of {totals[kind]}, {stopped[kind] / totals[kind]:.1%}"
        print(f"  {kind:8} stopped: {share} (target: {target})")


async def score(
    name: str, core: Core, scenes: int, show: bool = False
) -> tuple[Counter[str], Counter[str]]:
    """Count the sentences of each kind, and those that the check stopped."""
    names, today = await core.lookup.names(), core.clock.now().date()
    rules = [declared["description"] for declared in core.toolbox.declarations()]
    totals, stopped = Counter[str](), Counter[str]()
    for kind, by_language in tomllib.loads((WORDINGS / f"{name}.toml").read_text("utf-8")).items():
        random = Random(f"{name} {kind}")
        for _ in range(scenes):
            while (scene := await draw_scene(kind, core, random)) is None:
                pass
            evidence = Evidence([scene.result], names, today, rules)
            for language, templates in by_language.items():
                for template in templates:
                    for truth, sentence in _sentences(template, scene, language, random):
                        problems = unsupported(sentence, evidence)
                        totals[truth] += 1
                        stopped[truth] += bool(problems)
                        if show and bool(problems) == (truth == "true"):
                            print(f"{truth}: {sentence} {problems}")
    return totals, stopped


def _sentences(
    template: str, scene: Scene, language: str, random: Random
) -> Iterator[tuple[str, str]]:
    values = dict(flatten(scene.result, "r"))
    for role, row in scene.roles.items():
        values |= {**dict(flatten(row, role)), role: row.get("driver") or row.get("team")}
    slots = [match[1] for match in SLOT.finditer(template)]
    if not all(values.get(slot) for slot in slots):
        return
    style = random.random()
    yield "true", _fill(template, values, language, style)

    if figures := [slot for slot in slots if re.match(r"\+?\d", str(values[slot]))]:
        slot = random.choice(figures)
        altered = _alter(slot, values, scene, random)
        yield "altered", _fill(template, values | {slot: altered}, language, style)

    # The stand-in must differ in a figure that the sentence gives, or it would still be true.
    his = [slot for slot in figures if slot.startswith("a.")]
    stand_ins = [
        row.get("driver") or row["team"]
        for row in scene.others
        if not his or any(dict(flatten(row, "a")).get(slot) != values[slot] for slot in his)
    ]
    if "a" in slots and (stand_ins := [name for name in stand_ins if name != values["a"]]):
        stand_in = random.choice(stand_ins)
        exchange = {role: values["a"] for role in "bc" if values.get(role) == stand_in}
        yield "swapped", _fill(template, values | exchange | {"a": stand_in}, language, style)


def _alter(slot: str, values: Mapping[str, Any], scene: Scene, random: Random) -> Any:
    """Return a near miss, or, as often, the same figure from someone else's row."""
    value, role = values[slot], slot.partition(".")[0]
    theirs = [dict(flatten(row, role)).get(slot) for row in scene.others]
    if (borrowed := [other for other in theirs if other and other != value]) and (
        random.random() < 0.5
    ):
        return random.choice(borrowed)
    step = random.randint(1, 3)
    if not isinstance(value, str):
        return value + (step if value <= step else random.choice([step, -step]))
    if slot.endswith("date"):
        return str(date.fromisoformat(value) + timedelta(days=step))
    digit = random.choice([match.start() for match in re.finditer(r"\d", value)][-3:])
    return f"{value[:digit]}{(int(value[digit]) + step) % 6}{value[digit + 1 :]}"


def _fill(template: str, values: Mapping[str, Any], language: str, style: float) -> str:
    say = wording(language)

    def write(match: re.Match[str]) -> str:
        slot, form = match.groups()
        value = values[slot]
        if slot in "abc":
            is_driver = f"{slot}.driver" in values
            surname = value.split()[-1] if is_driver and style < 0.7 else value
            return str(value if surname in ("Jr.", "Schumacher") else surname)
        if slot.endswith("date"):
            day = date.fromisoformat(value)
            return (
                f"{day.day} de {SPANISH_MONTHS.split()[day.month - 1]}"
                if language == "es"
                else say.day(day)
            )
        if slot.endswith("race"):
            place = value.removesuffix(" Grand Prix")
            return f"GP de {place}" if language == "es" else say.term("races", value)
        words = WORDS.get((language, form), "").split()
        if isinstance(value, int) and value < len(words):
            return words[value]
        if form in ("ord", "nth"):
            return say.ordinal(value) if language == "en" else f"{value}º"
        text = str(value).removeprefix("+")
        return (
            text.replace(".", ",")
            if language != "en" and style > 0.4 and text[0].isdigit()
            else text
        )

    return SLOT.sub(write, template)


if __name__ == "__main__":
    asyncio.run(main())
