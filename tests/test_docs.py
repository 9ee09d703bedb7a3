import os
import re
import subprocess
import sys

from bot.commands.registry import registry
from bot.commands.typed import read_typed
from pitwall import api
from pitwall.archive.invented import INVENTED_NOW
from pitwall.tools.registry import TOOLS
from tests.stats import manual
from tests.support.shared import ROOT
from tests.support.tools import thread

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_every_link_between_pages_leads_somewhere():
    for page in PAGES:
        for target in re.findall(r"(?:\]\(|src=\")([^)\"#:]+)[)\"#]", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


async def test_each_example_question_reaches_its_tool_without_a_model(official_core):
    table = (ROOT / "docs/asking.md").read_text("utf-8")
    rows = re.findall(r"^\|[^|]+\|([^|]+)\| `([\w :]+)` \| `(\w+)` \|$", table, re.MULTILINE)
    commands = {tool.name: tool.command for tool in TOOLS}
    assert {row[1:] for row in rows} == {
        (tool.command or f"{commands[tool.part_of]} about:{tool.about}", tool.name)
        for tool in TOOLS
    }
    for examples, _, name in rows:
        for question in re.findall("`(.+?)`", examples):
            answer = await thread(official_core, question)
            assert [call.name for call in answer.turn.tools] == [name], question
            assert answer.reply.cards, question
            assert "chart" not in question or answer.reply.cards[0].chart


def test_the_api_page_lists_what_is_offered_and_its_example_runs(invented_home):
    page = (ROOT / "docs/api.md").read_text("utf-8")
    listed = page.partition("## What is offered")[2].partition("## What stays")[0]
    assert all(re.search(rf"`{name}\b", listed) for name in api.__all__)
    (example,) = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    variables = {"PITWALL_HOME": str(invented_home), "PITWALL_NOW": str(INVENTED_NOW)}
    done = subprocess.run(
        [sys.executable, "-c", example],
        env=os.environ | variables | {"PITWALL_OFFLINE": "1"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.stdout.startswith("Teo Maravel won the 2099 Lunarian Grand Prix"), done.stderr
    assert "took pole for the 2099 Lunarian Grand Prix" in done.stdout


def test_the_tables_of_measures_and_filters_follow_the_declarations():
    assert manual.PAGE.read_text("utf-8") == manual.page()


async def test_each_example_statistic_has_an_answer(official_core):
    examples = re.findall(r"^\| [^|`]+ \| `(measure:.+)` \|$", manual.page(), re.MULTILINE)
    assert len(examples) > 10
    for options in examples:
        call = read_typed(f"stat {options}", registry(official_core.toolbox.commands())).call()
        assert (await official_core.toolbox.attempt(call)).json.get("figures"), options
