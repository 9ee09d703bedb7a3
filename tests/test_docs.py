import re

from pitwall.tools.registry import TOOLS
from tests.support.shared import ROOT
from tests.support.tools import thread

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_every_link_between_pages_leads_somewhere():
    for page in PAGES:
        for target in re.findall(r"(?:\]\(|src=\")([^)\"#:]+)[)\"#]", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


async def test_each_example_question_reaches_its_tool_without_a_model(real_core):
    table = (ROOT / "docs/asking.md").read_text("utf-8")
    rows = re.findall(r"^\|[^|]+\|([^|]+)\| `(\w+)` \| `(\w+)` \|$", table, re.MULTILINE)
    assert {row[1:] for row in rows} == {(tool.command, tool.name) for tool in TOOLS}
    for examples, _, name in rows:
        for question in re.findall("`(.+?)`", examples):
            answer = await thread(real_core, question)
            assert [call.name for call in answer.turn.tools] == [name], question
            assert answer.reply.cards, question
            assert "chart" not in question or answer.reply.cards[0].chart
