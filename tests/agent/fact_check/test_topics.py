"""The check learns of tyres, weather and penalties from what a subject declares."""

import shutil
import subprocess
import sys
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

import pytest

from pitwall.agent.fact_check.check import unsupported
from pitwall.agent.fact_check.declared import topic_fields
from pitwall.agent.fact_check.evidence import Evidence
from pitwall.f1.model import Roster
from pitwall.tools import registry
from pitwall.tools.coverage import DataTopic
from pitwall.tools.fields import Kind
from pitwall.tools.lookup import Names
from pitwall.tools.tool import Facts, Tool, ToolResult
from tests.support.shared import ROOT


class Penalty(Facts):
    seconds: Annotated[int, Kind.SECONDS]
    reason: Annotated[str, Kind.NOTE]


class Car(Facts):
    driver: Annotated[str, Kind.DRIVER]
    compounds: Annotated[list[Literal["soft", "medium", "hard", "wet"]], Kind.LABEL]
    penalties: tuple[Penalty, ...] = ()
    overtakes: Annotated[int, Kind.COUNT] = 0


class Report(ToolResult):
    season: Annotated[int, Kind.YEAR] = 2030
    weather: Annotated[str, Kind.STATUS]
    hail: bool
    compounds_offered: Annotated[list[str], Kind.LABEL]
    cars: list[Car]


class Reporter(Tool):
    name = "report"
    covers = (DataTopic.TYRES, DataTopic.WEATHER, DataTopic.PENALTIES)

    async def report(self) -> Report: ...


REPORT = Report(
    weather="wet, light rain",
    hail=False,
    compounds_offered=["soft", "medium", "hard"],
    cars=[
        Car(driver="Ada Quill", compounds=["medium", "hard"], overtakes=4),
        Car(
            driver="Bo Vance",
            compounds=["soft"],
            penalties=[Penalty(seconds=5, reason="causing a collision")],
        ),
        Car(
            driver="Cy Dunmore",
            compounds=["medium"],
            penalties=[Penalty(seconds=10, reason="speeding in the pit lane")],
        ),
    ],
).to_json()
TRUE = """
Quill used medium and hard tyres.
Quill ran mediums and hards, while Vance ran softs.
Quill and Dunmore used the medium compound.
Quill started on medium tyres and switched to hard tyres.
Quill did not use soft tyres.
Vance got a 5-second penalty for causing a collision.
Vance was penalised for a collision.
Vance received a five-second time penalty.
Dunmore was given a 10 second penalty for speeding in the pit lane.
It was a wet race, with light rain.
Quill raced in the rain.
The weather was wet.
Quill made 4 overtakes.
""".strip().splitlines()
FALSE = """
Quill used soft tyres.
Quill used medium and soft tyres.
Vance used hard tyres.
Dunmore finished on the hard.
Dunmore used medium and hard tyres.
Quill used hypersoft tyres.
Quill used wet tyres.
Quill and Vance used medium tyres.
Quill used softs and Vance used mediums.
Quill did not use medium tyres.
Quill did not use hard tyres.
Quill got a penalty.
Vance had no penalty.
Vance got a 10-second penalty.
Vance got a penalty for speeding.
Vance got a penalty for weaving.
Vance got a penalty for track limits.
Dunmore was penalised for a collision.
It was a dry race.
There was hail.
Quill used medium tyres in 2029.
Vance made an overtake.
Quill had a puncture.
""".strip().splitlines()


def problems(draft):
    return unsupported(draft, Evidence([REPORT], Names(Roster([], [], [])), date(2030, 6, 1)))


@pytest.fixture
def declared(monkeypatch):
    monkeypatch.setattr(registry, "TOOLS", (*registry.TOOLS, Reporter))
    registry.field_meanings.cache_clear()
    topic_fields.cache_clear()
    yield
    registry.field_meanings.cache_clear()
    topic_fields.cache_clear()


def test_values_that_a_result_holds_pass(declared):
    assert {draft: found for draft in TRUE if (found := problems(draft))} == {}


def test_other_values_and_other_drivers_are_stopped(declared):
    assert [draft for draft in FALSE if not problems(draft)] == []


def test_with_no_such_subject_all_are_stopped():
    assert [draft for draft in TRUE + FALSE if not problems(draft)] == [
        "Dunmore finished on the hard."
    ]


def test_a_subjects_folder_teaches_the_check_in_each_language(tmp_path):
    shutil.copytree(ROOT / "pitwall", tmp_path / "pitwall")
    shutil.copytree(ROOT / "tests/subjects/tyre_sets", tmp_path / "pitwall/subjects/tyre_sets")
    listed = tmp_path / "pitwall/subjects/registry.toml"
    listed.write_text(listed.read_text().replace("\n]", '\n    "tyre_sets",\n]'))

    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    command += ["-o", f"pythonpath='{tmp_path}' '{ROOT}'"]
    command += [str(Path(__file__).with_name("with_tyre_sets.py"))]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
