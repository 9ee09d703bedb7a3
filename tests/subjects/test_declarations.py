"""What a subject declares is checked, and nothing outside the subjects repeats it."""

import re
from importlib.util import module_from_spec, spec_from_file_location
from typing import Annotated

import pytest

from pitwall.cards.wording import catalogue, languages
from pitwall.direct.grammar import checked
from pitwall.direct.vocabulary import read_vocabulary
from pitwall.folders import SUBJECTS, subject_folders
from pitwall.tools.fields import About, Kind, Owner
from pitwall.tools.registry import LACKING, TOOLS, declared_meanings, field_meanings
from pitwall.tools.tool import Tool, ToolResult
from tests.support.shared import ROOT
from tests.support.tools import text, thread


def tool_returning(result_type):
    class Made(Tool):
        name = "made"

        async def made(self) -> result_type: ...

    return Made


def test_a_field_has_a_kind_and_an_owner():
    meanings = field_meanings()
    best = meanings["results.fastest_lap.time"]
    assert (best.kind, best.owner, best.about) == (Kind.TIME, Owner.ROW, {About.FASTEST_LAP})
    assert meanings["team_points"].owner is Owner.TEAM
    assert meanings["field_stops"].owner is Owner.EVENT
    assert meanings["next_weekend.points_on_offer"].owner is Owner.EVENT


def test_a_field_with_no_kind_or_with_anothers_name_is_refused():
    class Undeclared(ToolResult):
        laps: int

    class Confusing(ToolResult):
        retirements: Annotated[int, Kind.LAPS]

    with pytest.raises(TypeError, match="annotate laps"):
        declared_meanings([tool_returning(Undeclared)])
    with pytest.raises(TypeError, match="elsewhere retirements is retirements"):
        declared_meanings([*TOOLS, tool_returning(Confusing)])


@pytest.mark.parametrize("slip", ["m.PODUIM", "STPOS", "'wnis'"])
def test_a_misspelt_meaning_fails_as_its_rule_is_loaded(tmp_path, slip):
    path = tmp_path / "rule.py"
    path.write_text(
        f"from pitwall.direct import meanings as m\ndef rule(q): return q.has({slip})\n"
    )
    spec = spec_from_file_location("rule", path)
    spec.loader.exec_module(module := module_from_spec(spec))
    with pytest.raises(NameError, match=slip.removeprefix("m.")):
        checked(module)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ('[words]\npoduim = ["rostrum"]', "no meaning called poduim"),
        ('[words]\npodium = ["pole"]', "'pole' already means pole"),
        ('[marks]\npresent = ["rostrum"]', "has no meaning"),
    ],
)
def test_a_faulty_list_of_words_fails_as_it_is_loaded(tmp_path, words, complaint):
    (tmp_path / "en.toml").write_text(words)
    with pytest.raises(ValueError, match=complaint):
        read_vocabulary(SUBJECTS / "en.toml", tmp_path / "en.toml")


def test_every_folder_is_registered_and_has_the_same_files():
    assert {*subject_folders()} == {path.parent for path in SUBJECTS.glob("*/tool.py")}
    for folder in subject_folders():
        files = {path.name for path in folder.iterdir() if path.is_file()}
        assert files >= {"__init__.py", "tool.py", "facts.py", "view.py", "picks.py", "rule.py"} | {
            "en.toml",
            "pt.toml",
        }


def test_only_subjects_and_the_alerts_made_of_them_name_a_tool():
    allowed = ("pitwall/subjects/", "pitwall/released/", "bot/alerts/")
    name = re.compile("|".join(tool.name for tool in TOOLS))
    for path in (*ROOT.glob("pitwall/**/*.py"), *ROOT.glob("bot/**/*.py")):
        if not path.relative_to(ROOT).as_posix().startswith(allowed):
            assert not name.search(path.read_text("utf-8")), path


def test_whatever_is_lacking_can_be_said_on_a_card():
    assert all(catalogue(code)[f"lacking.{each.key}"] for each in LACKING for code in languages())


async def test_what_is_not_held_is_said_to_be_lacking(invented_core):
    stops = {"season": 2099, "round": 5}
    assert "Tyre compounds are not" in await text(invented_core, "get_pit_stops", **stops)
    answer = await thread(invented_core, "who was fastest in fp2")
    assert answer.reply.lead.startswith("Practice sessions are not in the data")


async def test_a_result_reports_its_topic_with_names_in_full(invented_core):
    topic = (await thread(invented_core, "where did okandi finish in the last race")).turn.topic
    assert (topic.season, topic.race, topic.session) == (2099, "Lunarian Grand Prix", "race")
    assert (topic.drivers, topic.statistic) == (("Juno Okandi",), Kind.POSITION)
    topic = (await thread(invented_core, "how many wins does kestrel have")).turn.topic
    assert (topic.teams, topic.statistic) == (("Kestrel",), Kind.WINS)
