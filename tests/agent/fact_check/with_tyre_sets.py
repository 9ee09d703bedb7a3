"""Run by `test_topics.py`, in a product that has the subject in `tests/subjects/tyre_sets`."""

from pitwall.agent.fact_check.check import unsupported
from pitwall.cards.reply import ToolCall
from tests.agent.fact_check.test_drafts import evidence_of

TRUE = [
    "Okandi used medium and hard tyres.",
    "Okandi used 3 sets of tires.",
    "Okandi usou pneus médios e duros.",
]
FALSE = [
    "Okandi used soft tyres.",
    "Okandi used 4 sets of tyres.",
    "Maravel used medium and hard tyres.",
    "Okandi usou pneus macios.",
    "Okandi usou o composto macio.",
    "Okandi used hard tyres in the rain.",
]


async def test_only_a_result_that_holds_the_compounds_supports_them(invented_core):
    async def passing(*calls):
        runs = [await invented_core.toolbox.attempt(ToolCall.decode(call)) for call in calls]
        evidence = await evidence_of(invented_core, runs)
        return [draft for draft in TRUE + FALSE if not unsupported(draft, evidence)]

    results = "get_race_results?season=2099&round=5"
    assert await passing(results, "count_tyre_sets?season=2099&round=5&whose=okandi") == TRUE
    assert await passing(results, "get_pit_stops?season=2099&round=5") == []
