import asyncio
import gc
import random
import re
import shutil
from dataclasses import replace

import pytest

from pitwall.cards.wording import catalogue, languages
from pitwall.core import open_core
from pitwall.settings import Settings
from tests.support.clock import ManualClock
from tests.support.shared import F1DB_RELEASE, ROUND_11_DUMP, SUMMER_BREAK, shared
from tests.voice.expected import CALLS, OFFICIAL_CALLS
from tests.voice.faults import faulty
from tests.voice.figures import Audit
from tests.voice.official import OFFICIAL
from tests.voice.rare import RARE
from tests.voice.raw import Raw
from tests.voice.raw_f1db import RawF1db
from tests.voice.recorded import RECORDED
from tests.voice.rendering import InTurn, remarks, render
from tests.voice.sample import sample

SEED = 1
TOOLS = {"jolpica": CALLS, "f1db": OFFICIAL_CALLS}
FIGURE = re.compile(r"(?<=[ (])(?<!Formula )(?<!Indianapolis )(?!\d{4})[\d:.]*\d")
# One is for a subject that declares no facts, and the other is a list of words, not a phrase.
NEVER_SAID = {"voice.lead", "voice.plain_verbs"}


@pytest.fixture(scope="module", autouse=True)
def _no_garbage_collection():
    """With the whole dump in memory, collections take much of the time and free nothing."""
    gc.disable()
    yield
    gc.enable()


@pytest.fixture(scope="module")
def raw():
    return Raw(shared(ROUND_11_DUMP))


@pytest.fixture(scope="module")
def said_from(raw, real_template, official_template, tmp_path_factory):
    """By source: what is said on a home with Jolpica alone, and on one with the others too."""

    async def everything(template, cases):
        home = shutil.copytree(template, tmp_path_factory.mktemp("voice") / "home")
        async with open_core(Settings(home=home, offline=True), ManualClock(SUMMER_BREAK)) as core:
            said = await remarks(core) + await render(core, cases, spoken=InTurn())
        shutil.rmtree(home)
        return said

    return {
        "jolpica": asyncio.run(everything(real_template, [*sample(raw, SEED), *RARE])),
        "f1db": asyncio.run(everything(official_template, OFFICIAL)),
        "openf1": asyncio.run(everything(official_template, RECORDED)),
    }


@pytest.fixture(scope="module")
def renderings(said_from):
    return [said for source in said_from.values() for said in source]


@pytest.fixture(scope="module")
def audits(raw):
    f1db = RawF1db(shared(F1DB_RELEASE), raw)
    return {"jolpica": Audit(raw, CALLS), "f1db": Audit(f1db, OFFICIAL_CALLS)}


def test_no_text_has_a_mechanical_fault(renderings):
    assert faulty(renderings) == []


@pytest.mark.parametrize("language", languages())
def test_every_phrase_is_said(renderings, language):
    heard = {key for said in renderings if said.language == language for key in said.keys}
    written = {key for key in catalogue(language) if re.match(r"voice\.|\w+\.say\.", key)}

    assert written - heard - NEVER_SAID == set()


@pytest.mark.parametrize(("source", "share"), [("jolpica", 0.9), ("f1db", 0.85)])
def test_figures_and_names_are_those_of_the_raw_tables(said_from, audits, source, share):
    renderings, audit = said_from[source], audits[source]

    assert audit.wrong(renderings) == []

    print(len(renderings), "texts:", dict(audit.counts))
    assert audit.counts["texts"] > share * len(renderings)
    assert all(audit.counts[tool] > 100 for tool in TOOLS[source])


@pytest.mark.parametrize(("source", "tool"), [(s, tool) for s in TOOLS for tool in TOOLS[s]])
def test_a_planted_figure_is_caught(said_from, audits, source, tool):
    renderings, audit = said_from[source], audits[source]
    alone = [
        said
        for said in renderings
        if [each.tool for each in said.cases] == [tool] and len(said.picked[0]) == 1
        if said.language == "en" and FIGURE.search(said.facts) and audit.covers(said)
    ]
    planted = [
        replace(said, facts=FIGURE.sub(_with_another_digit, said.facts, count=1))
        for said in random.Random(SEED).sample(alone, 20)
    ]

    assert [said.facts for said in planted if not audit.wrong([said])] == []


def _with_another_digit(figure):
    return figure[0][:-1] + str((int(figure[0][-1]) + 1) % 10)
