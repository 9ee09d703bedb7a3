import asyncio
import gc
import random
import re
import shutil
from dataclasses import replace

import pytest

from pitwall.archive.database import ARCHIVE_FILE
from pitwall.cards.wording import catalogue, languages
from pitwall.core import open_core
from pitwall.settings import Settings
from tests.support.clock import ManualClock
from tests.support.shared import ROUND_11_DUMP, SUMMER_BREAK, shared
from tests.voice.expected import CALLS
from tests.voice.faults import faulty
from tests.voice.figures import Audit
from tests.voice.rare import RARE
from tests.voice.raw import Raw
from tests.voice.rendering import remarks, render
from tests.voice.sample import sample

SEED = 1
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
def renderings(raw, real_template, tmp_path_factory):
    home = tmp_path_factory.mktemp("voice")
    shutil.copyfile(real_template / ARCHIVE_FILE, home / ARCHIVE_FILE)

    async def everything():
        async with open_core(Settings(home=home, offline=True), ManualClock(SUMMER_BREAK)) as core:
            return await remarks(core) + await render(core, [*sample(raw, SEED), *RARE])

    yield asyncio.run(everything())
    shutil.rmtree(home)


@pytest.fixture(scope="module")
def audit(raw):
    return Audit(raw)


def test_no_text_has_a_mechanical_fault(renderings):
    assert faulty(renderings) == []


@pytest.mark.parametrize("language", languages())
def test_every_phrase_is_said(renderings, language):
    heard = {key for said in renderings if said.language == language for key in said.keys}
    written = {key for key in catalogue(language) if re.match(r"voice\.|\w+\.say\.", key)}

    assert written - heard - NEVER_SAID == set()


def test_figures_and_names_are_those_of_the_raw_tables(renderings, audit):
    assert audit.wrong(renderings) == []

    print(len(renderings), "texts:", dict(audit.counts))
    assert audit.counts["texts"] > 0.9 * len(renderings)
    assert all(audit.counts[tool] > 100 for tool in CALLS)


@pytest.mark.parametrize("tool", CALLS)
def test_a_planted_figure_is_caught(renderings, audit, tool):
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
