"""The check on real results: hand-picked drafts, and every lead that code writes."""

import re
from pathlib import Path

from pitwall.agent.fact_check.check import unsupported
from pitwall.agent.fact_check.evidence import Evidence
from pitwall.cards.reply import ToolCall
from pitwall.cards.wording import languages, wording

CALLS = """
get_race_results?season=2024&race=brazil&_=podium
get_race_results?season=2024&race=brazil&_=fastest_lap
get_race_results?season=2024&race=brazil&_=gained
get_race_results?season=2024&race=brazil&drivers=max,sainz,hulkenberg,albon
get_race_results?season=2024&race=brazil&team=alpine
get_race_results?season=2024&race=monaco&position=11
get_race_results?season=2021&race=silverstone&drivers=verstappen
get_race_results?season=2020&race=sakhir
get_race_results?season=2020&round=1&team=red_bull
get_race_results?season=1957&race=british
get_race_results?season=2025&race=china&session=sprint
get_race_results?season=2020&race=monaco
get_race_results?season=2026&race=monza
get_qualifying?season=2023&race=spa
get_qualifying?season=2024&race=monza&drivers=hamilton
get_qualifying?season=1988&race=monaco
get_driver_standings?season=2026
get_driver_standings?season=1984
get_driver_standings?season=2024&after_round=21&drivers=leclerc,piastri
get_driver_standings?season=1997&drivers=michael_schumacher
get_constructor_standings?season=2026&teams=ferrari
get_constructor_standings?season=1965
get_constructor_standings?season=1955
get_schedule?
get_schedule?session=qualifying&timezone=Sydney
get_schedule?season=2026
get_schedule?season=2024&race=vegas
get_records?stat=wins&driver=alonso
get_records?stat=wins&circuit=monaco
get_records?stat=wins&driver=barrichello&circuit=interlagos
get_records?stat=podiums&driver=hulkenberg&mode=first
get_records?stat=wins&team=williams&mode=last
get_records?stat=wins&mode=youngest
get_records?stat=wins&mode=streak
get_records?stat=points&mode=best_season
get_records?stat=titles
get_records?stat=titles&driver=senna
get_records?stat=poles&nationality=Brazilian
get_records?stat=fastest_laps&driver=michael_schumacher
get_head_to_head?drivers=leclerc,hamilton&season=2025
get_head_to_head?drivers=senna,prost&teammates=true&_=wins
get_head_to_head?drivers=stroll
get_title_outlook?season=2026
get_title_outlook?season=2026&contender=norris
get_title_outlook?season=2024&after_round=21
get_title_outlook?season=2024&after_round=21&contender=leclerc
get_title_outlook?season=2024&after_round=23&championship=constructors
get_title_outlook?season=2025&after_round=23&what_if=Piastri P1,Norris P4
get_title_outlook?season=2023
get_title_outlook?season=1988
compare_lap_times?season=2024&race=brazil&drivers=max,lando
compare_lap_times?season=2024&race=monza&drivers=leclerc,piastri,norris&stint=all
compare_lap_times?season=2000&race=suzuka&drivers=schumi,hakkinen
compare_lap_times?season=2025&race=canada&drivers=russell,verstappen
compare_lap_times?season=2013&round=13&drivers=pic,alonso
compare_lap_times?season=2024&race=monaco&drivers=leclerc,perez
get_pit_stops?season=2024&race=brazil&drivers=norris
get_pit_stops?season=2025&race=canada
get_pit_stops?season=2025&race=bahrain&_=quickest
get_pit_stops?season=2004&race=france
""".strip().splitlines()


async def evidence_of(core, runs):
    rules = [declared["description"] for declared in core.toolbox.declarations()]
    names = await core.lookup.names()
    return Evidence([run.json for run in runs], names, core.clock.now().date(), rules)


async def test_true_drafts_pass_and_false_ones_are_stopped(real_core):
    mistakes = []
    for line in Path(__file__).with_name("drafts.txt").read_text("utf-8").splitlines():
        mark, text = line[:1], line[2:]
        if mark == "@":
            calls = filter(None, re.split(r" (?=get_)", text))
            runs = [await real_core.toolbox.attempt(ToolCall.decode(call)) for call in calls]
            evidence, questions = await evidence_of(real_core, runs), []
        elif mark == "?":
            questions = [text]
        elif mark in ("+", "-"):
            problems = unsupported(text, evidence, questions)
            if bool(problems) != (mark == "-"):
                mistakes.append(f"{line} {problems}")
    assert not mistakes, "\n".join(mistakes)


async def test_leads_written_by_code_pass(real_core):
    mistakes = []
    for call in CALLS:
        run = await real_core.toolbox.attempt(ToolCall.decode(call))
        evidence = await evidence_of(real_core, [run])
        for language in languages():
            lead = real_core.toolbox.lead(run, wording(language))
            if problems := unsupported(lead, evidence):
                mistakes.append(f"{lead} {problems}")
    assert not mistakes, "\n".join(mistakes)
