"""Questions that are easily taken for other questions. Threads are joined with " | "."""

import pytest

from pitwall.cards.reply import ToolCall
from pitwall.cards.text import reply_text
from pitwall.errors import NotPublished
from pitwall.tools.dictionary import is_ordinary
from pitwall.turns import Question, Turn
from tests.support.tools import result, thread

LEADS = {
    # The present tense means the championship, now.
    "who won the last race | how many points does lando have": "has 128 points",
    "who won the last race | and how many points has he scored": "has 128 points",
    "who won monza 2024 | quantos pontos tem o norris": "tem 128 pontos",
    "who won the 2021 title | who's leading the constructors": "Mercedes leads the 2026",
    "2010 constructors standings | and who is leading": "Mercedes leads the 2026",
    "constructors standings | who leads the championship": "Antonelli leads the 2026 drivers'",
    "who won monaco 2019 | what team does he drive for": "Ferrari: Lewis Hamilton's team in 2026",
    "who won the last race | how many points did lando score": "scored 25 points",
    "who won the 2021 title | championship leader": "Antonelli leads the 2026",
    "2008 standings | what's the full table": "Lewis Hamilton won the 2008",
    "standings after round 5 2021 | who is leading": "Max Verstappen led the 2021",
    "who won the last race | how many points does he get": "scored 25 points",
    "who won spain this year | and 2025": "Oscar Piastri won the 2025 Spanish",
    "who won spain this year | who got pole": "for the 2026 Barcelona Grand Prix",
    "2021 standings | who is third": "Bottas finished 3rd in the 2021",
    "who won brazil 2024 | as a table": "won the 2024 São Paulo",
    "who won the last race | standings as a table": "Antonelli leads",
    "who retired in brazil 2024 | more details": "Colapinto",
    "who leads the championship as it stands": "Antonelli leads",
    "when is the next race | will it rain at the next race | when is qualifying": "Dutch",
    "most wins at monaco | show me a table": "Ayrton Senna",
    "where did piastri finish in imola 2024 | by how much?": "+14.132 behind",
    "where did piastri finish in imola 2024 | what was the winning margin": "by 0.725 s",
    "cuántas victorias tiene alonso | y en ferrari?": "tiene 11 victorias con Ferrari",
    # What someone has done so far is a record, even after a race.
    "who won the last race | how many times has hamilton won there": "has 8 wins at Hungaroring",
    "quem ganhou monaco 2019 | quantas vezes ele ganhou lá": "tem 3 vitórias no GP de Mônaco.",
    "who won monaco 2019 | has leclerc won at monaco": "Charles Leclerc has 1 win",
    "quem ganhou a última corrida | o alonso já ganhou lá?": "tem 1 vitória no Hungaroring.",
    "who won monaco 2019 | did leclerc win there": "retired from the 2019 Monaco",
    "when did vettel clinch the 2011 title | and 2013?": "at the Indian Grand Prix",
    # The past tense keeps the season of a comparison or a record.
    "hamilton vs massa 2008 | who was champion": "Lewis Hamilton won the 2008",
    "quantas vitórias o senna teve em 1991 | quantos pontos ele fez": "com 96 pontos",
    # A verb with no subject is about the thread's driver.
    "quem ganhou em interlagos 2024 | largou de onde": "Max Verstappen largou em 17º",
    "quem fez a pole em interlagos 2024 | terminou em que posição": "Lando Norris terminou",
    "who came third in monaco 2019 | started where": "Valtteri Bottas started the 2019 Monaco",
    # A last win is a record, whatever stands between the two words.
    "alonso's last race win": "2013 Spanish Grand Prix",
    "the last race alonso won": "2013 Spanish Grand Prix",
    "alonso's last monaco win": "2007 Monaco Grand Prix",
    "williams last grand prix victory": "2012 Spanish Grand Prix",
    "última corrida que o alonso venceu": "GP da Espanha de 2013",
    "última corrida em que o alonso venceu": "GP da Espanha de 2013",
    "última corrida que o alonso abandonou": "GP de Barcelona de 2026",
    "last race alonso finished on the podium": "latest podium came",
    "the last race alonso scored points": "latest score came",
    "did alonso finish the last race on the podium": "finished 14th in the 2026 Hungarian",
    "did alonso win the last race": "finished 14th in the 2026 Hungarian",
    "was alonso the last race winner": "finished 14th in the 2026 Hungarian",
    "reason for the bottas dnf in the last race": "retired from the 2026 Hungarian",
    "what about the finale then | who won it last year": "2025 Abu Dhabi",
    "alonso's last sprint win": "no wins",
    "closest championship ever": "0.5 points: 1984",
    "closest constructors championship": "in the constructors' championship",
    # A pointer is never dropped.
    "how many poles does charles have | how many of those did he win": "5 of 27 races",
    "quantas poles tem o leclerc | quantas ele venceu": "5 de 27",
    "who won monaco 2019 | who has won it the most": "at the Monaco Grand Prix: 6",
    "when is the next race | what's the race after that": "Italian Grand Prix is on",
    "what's after zandvoort | and after that": "Spanish Grand Prix is on",
    "what's the race after zandvoort | and after that": "Spanish Grand Prix is on",
    "when is the mexican gp | who has won there the most": "Hermanos Rodríguez: 5",
    "lawson results this year | compare him with lindblad": "43 to 23",
    "most points in a rookie season": "in 2025 (150)",
    # The present tense and "yet" are about this season.
    "have aston scored any points yet": "Yes: Aston Martin has 1 point in the 2026",
    "has max won yet": "in 2026",
    "hows hadjar doing compared to max": "as teammates in 2026",
    "hamilton ou leclerc, quem tá melhor no campeonato": "169",
    "danny ric wins list": "2014 Canadian",
    "when is the dutch gp | what about quali | and the race after that": "Sunday 6 September",
    "en qué equipos corrió checo pérez | cuántas ganó con red bull": "Pérez tiene 5 victorias",
    "quantas vitórias o senna tem | e o piquet? | quem fez mais poles?": "65",
    # A whole question leaves the thread's session, and a fragment keeps it.
    "who won the sprint at silverstone | who won the british gp": "Charles Leclerc won",
    "who got pole at silverstone | how did lewis do in hungary": "finished 5th",
    "who won the sprint in hungary | and china?": "Chinese Grand Prix sprint",
    # Whom a question leaves unsaid comes from the thread, with the thread's season or race.
    "where's max in the standings | how far off lando": "(19 fewer)",
    "quantos pontos tem a mclaren | tá a quantos pontos da ferrari?": "(87 a menos)",
    "where did lewis qualify in hungary | gap to charles": "(0.226 s slower)",
    "lewis points in 2021 | and max | whats the gap": "387.5 points (8 fewer)",
    "kimi vs george | who has more poles": "6 poles in 2026",
    "tell me about senna | how many titles": "Ayrton Senna has 3 titles",
    "tell me about monaco | who won the most": "Ayrton Senna has the most wins at",
    "who's lando's teammate | how many points does he have": "Oscar Piastri has 92",
    "who won 2009 | with which team": "Jenson Button's team",
    "ferrari wins | how many were lewis": "1 win for Ferrari",
    "hamilton podiums | how many of those were wins": "106 wins",
    "who won brazil 2024 | from what position": "17th on the grid",
    "how did max do in hungary | and in the championship": "Max Verstappen is 6th",
    "lando points | how many dnfs this year": "Lando Norris has 2 retirements in 2026",
    "standings after monaco | gap to lewis": "after round 6",
    "who's max's teammate | who was his teammate last year": "Max Verstappen had 2 teammates",
    "tell me about raikkonen | how old is kimi": "Kimi Räikkönen",
    "who won 2021 | and which team": "Mercedes won the 2021 constructors'",
    "quantos pontos tem o bortoleto | qual a vantagem do antonelli": "50 pontos",
    "cuándo es el gp de méxico | a qué hora es la carrera en cdmx": "a las 14:00",
    "who retired in hungary | why": "after 55 laps",
    "how many sprints this year | and in 2024": "2024 has 6 sprints",
    "who won the sprint at silverstone | who won the race before that": "Austrian Grand Prix",
    "alonso quali on saturday | gap to pole?": "2.601 s slower than Lando Norris",
    "whos bottom of the standings | whats his best finish": "Sergio Pérez in 2026 is 14th",
    "haas points | how many of those are ollie's": "Oliver Bearman has 18 points for Haas",
    "how many points does ferrari have | and red bull | gap?": "(130 fewer)",
    "who leads the championship | how many wins": "Kimi Antonelli has 6 wins in 2026",
    "first f1 champion | what team": "with Alfa Romeo",
    "who was champion in 2021 | gap between the top two": "8 points ahead of Lewis Hamilton",
    "cómo va norris | cuál es la diferencia con leclerc?": "(10 menos)",
    "how many wins does norris have | does he have more than verstappen?": "more wins than",
    "constructors standings | and after monaco?": "Mercedes led the 2026 constructors'",
    "how did ferrari do in hungary | and in the championship?": "Ferrari is 2nd",
    "cuántos puntos tuvo red bull en 2025 | cuántos fueron de tsunoda?": "30 puntos",
    # A fragment asks what the last question asked.
    "who had the best race pace in hungary | and spa": "Antonelli was quickest",
    "most wins at zandvoort | most poles?": "René Arnoux and Max Verstappen",
    "how many points did max score last race | last 3?": "36 points over the last 3",
    "sainz vs albon | en clasificación": "compañeros de equipo en 2026",
    "schumacher wins at ferrari | at benetton?": "19 wins for Benetton",
    "when is the dutch gp | is there a sprint | what time's that one": "Saturday 22 August",
    "what time is the race in baku | sorry im in india, IST pls": "at 16:30",
    "when is quali in zandvoort | what time is it there": "Qualifying for the 2026 Dutch",
    "when is quali | when is that race?": "Sunday 23 August",
    "wdc standings | slept through the race, top 10?": "won the 2026 Hungarian",
    "who leads hamilton vs russell as teammates": "from 2022 to 2024",
    "who was p4 in hungary | in quali": "qualified 4th",
    "whos p2 in the wdc | and wcc": "Ferrari is 2nd",
    "how many points does ferrari have | at spa": "30 points in the 2026 Belgian",
    "is monza a sprint weekend | and singapore": "Yes: the 2026 Singapore",
    "hay sprint en zandvoort? | a qué hora?": "sábado 22 de agosto",
    "who won the last sprint | the one before": "Canadian Grand Prix sprint",
    # A yes or a no comes first.
    "did ricciardo beat vettel in 2014": "Yes: Daniel Ricciardo finished 3rd",
    "was hamilton ahead of leclerc at spa": "No: Charles Leclerc finished 2nd",
    "did sainz make q3 in hungary": "No: Carlos Sainz went out in Q1",
    "sumó colapinto en la última?": "No: Franco Colapinto no sumó puntos en el GP de Hungría",
    "did alonso make it out of q2": "No: Fernando Alonso went out in Q2",
    "cómo le fue a colapinto | le ganó gasly?": "Sí: Pierre Gasly terminó 12º",
    "did rosberg win more races than hamilton in 2016": "No: Lewis Hamilton has more wins",
    "who won in canada this year | was that from pole": "No: Kimi Antonelli qualified 2nd",
    "next race | is it a sprint?": "Yes: the 2026 Dutch Grand Prix has a sprint",
    "has an american ever won the title": "Yes: Phil Hill and Mario Andretti",
    "has leclerc had a podium": "Yes: Charles Leclerc has 54 podiums",
    "checo ya sumó puntos?": "No: Sergio Pérez tiene 0 puntos",
    "cómo va hamilton | le gana a antonelli?": "No: Kimi Antonelli lidera",
    "did colapinto get through to q2": "Yes: Franco Colapinto reached Q2",
    "checo ya sumó puntos en la f1?": "Sí: Sergio Pérez",
    "did both mclarens finish in hungary": "No: Lando Norris won",
    "did both ferraris score in hungary": "Yes: Charles Leclerc finished 4th",
    "did prost win at spa": "Yes: Alain Prost has 2 wins",
    # Small words that change the question.
    "who has no points": "Lance Stroll, Valtteri Bottas and Sergio Pérez have no points",
    "most wins at a single track": "Lewis Hamilton at Silverstone Circuit (9)",
    "most different winners in one season": "1982 (11)",
    "past winners of the dutch gp": "2024 Dutch Grand Prix (Lando Norris)",
    "list of british world champions": "Nigel Mansell (1)",
    "how many races did it take hulk to get a podium": "on start number",
    "where did charles finish last race": "finished 4th in the 2026 Hungarian",
    "first aussie to win a gp": "Jack Brabham",
    "kimi raikkonen wins with lotus": "2 wins for Lotus F1",
    "ainda tem quantas sprints": "Faltam 2 etapas com sprint",
    "what time is the race in the uk": "Dutch Grand Prix is on Sunday 23 August 2026 at 14:00",
    "how long is the summer break": "28 days, from the Hungarian Grand Prix",
    # Champions are people.
    "how many brits have poles": "different drivers",
    "how many british champions": "11 different champions among British drivers. 21 titles",
    "quantos campeões brasileiros": "3 campeões diferentes",
    "how many ferrari champions have there been": "9 different champions for Ferrari",
    "how many different winners in 2012": "8 different winners in 2012",
    "how many british champions | and german?": "3 different champions among German",
    "how many brits have won the title": "11 different champions",
    "quantos brasileiros têm título": "3 campeões diferentes",
    "how many drivers won in 2012": "8 different winners",
    "how many british champions | and ferrari": "9 different champions for Ferrari",
    "how many british titles": "21 titles in all",
    # Two drivers with no season.
    "hamilton vs schumacher": "106 to 91 on wins over their careers",
    "senna vs verstappen": "over their careers",
    "senna x prost quem ganhou mais": "51 a 41 em vitórias na carreira",
    "hamilton vs schumacher | who has more poles": "104 to 68 on poles",
    "senna vs prost | who won more titles": "4 to 3 on titles",
    "hamilton vs schumacher | just quali": "in qualifying from 2010 to 2012",
    "pit stops hungary 2026 | senna vs prost": "over their careers",
    "hamilton vs schumacher | and 2011?": "on points in 2011",
    # After a start time, a country is a clock.
    "what time is the next race | and in australia": "Dutch Grand Prix is on Sunday 23 August 2026 "
    "at 23:00 Sydney time",
    "que horas é a próxima corrida | e no canadá?": "09:00 horário de Toronto",
    "quando é a próxima corrida | que horas é no brasil": "10:00 horário de São Paulo",
    "when is monza | what time in mexico": "07:00 Mexico City time, in Monza",
    "when is quali | in finland?": "17:00 Helsinki time",
    "what time is the next race in australia": "23:00 Sydney time, in Zandvoort",
    "when is the miami gp | what time is qualifying in miami": "Qualifying for the 2026 Miami",
    "next race australian time": "23:00 Sydney time, in Zandvoort",
    "when is monza | and singapore?": "2026 Singapore Grand Prix",
    # The grid is not qualifying.
    "who started second in the last race": "Charles Leclerc started the 2026 Hungarian Grand Prix "
    "2nd on the grid. He qualified 3rd.",
    "starting grid for the last race | who was fifth": "Lewis Hamilton started",
    "quem ganhou em interlagos 2024 | larga de onde": "largou em 17º",
    "starting grid monza 1952": "Alberto Ascari started the 1952 Italian Grand Prix from pole.",
    "where did sainz start in monaco 2015": "from the pit lane",
    # Slips are still forgiven.
    "strolls best ever finish": "The best finish for Lance Stroll is 3rd",
    "how many wins does alonzo have": "Fernando Alonso has 32 wins",
    "verstapen silverston 2021 result": "Max Verstappen (Red Bull) retired",
}
HANDED_ON = [
    "who won the last race | what's the weather for the next race | is there a sprint",
    "which drivers have won for both ferrari and mercedes",
    "did leclerc lead the championship in 2022",
    "how many times have max and lewis finished 1-2",
    "what percent of red bull's points has max scored",
    "who was the first to retire in hungary",
    "leclerc first pole | did he win",
    "did schumi have more wins at ferrari than lewis had at merc",
    "who had the best race pace in hungary | how far off was lando",
    "lewis and nico head to head as teammates",
    "who had the best race pace sunday | where did red bull rank",
    "has anyone ever won the title without winning the most races",
    "who got pole in canada 2026 | how many points did he get that weekend",
    "who won the sprint in miami 2026 | from pole?",
    "who has the most wins | can anyone catch him?",
    "which world champions drove for mclaren?",
    "who won hungary 2021 | was that his only win",
    "is mclaren ahead of red bull | and ferrari?",
    "quantos brasileiros correram na f1 | quais venceram?",
    "how many stops did the winner make | and p2",
    "a williams pontuou na última? | tá com quantos no total",
    "sprint points leader",
    "fp1 results hungary | gap to max",
    "where did lewis start in hungary | was he ahead of charles",
    "who won in hungary | who got no points",
    "hamilton ganhou do leclerc na hungria?",
    "senna wins at monaco | and prost | who has more",
    "fastest pit stop in hungary | ferrari?",
    "aston martin points | who got it",
    "cuantos puntos tienen entre gasly y colapinto",
    "a qué hora es la carrera en españa",
    "verstappen reason brazil 2024",
    "who won the spring",
    "largou de onde",
    "quem foi campeão em 2007 | quantas corridas o massa ganhou nesse ano",
    "when is the next british gp",
    "what is the max number of wins in a season",
    "how many wins did hamilton have in 2019 | how many winners",
    "who won the last race | who is in the points",
    "who won the last race | lando total points",
    "hamilton vs rosberg | how many wins does he have",
    "how many drivers are in the championship",
    "who won the 2021 title | how many times has he won it",
    "who won the first race of 2024 | and the second?",
    "can norris still win the title | and 2023?",
    "how many current champions",
    "when is monza | and in brazil",
]


async def test_each_gets_the_answer_to_its_own_question(real_core):
    leads = {q: (await thread(real_core, *q.split(" | "))).reply.lead for q in LEADS}
    assert {q: lead for q, lead in leads.items() if LEADS[q] not in lead} == {}


async def test_what_no_tool_answers_is_handed_on(real_core):
    routes = {q: (await thread(real_core, *q.split(" | "))).route for q in HANDED_ON}
    assert [question for question, route in routes.items() if route != "none"] == []


def test_an_ordinary_word_of_any_language_is_known_without_its_accents():
    assert all(map(is_ordinary, ["reason", "batalha", "razoes", "ganador"]))
    assert not any(map(is_ordinary, ["verstapen", "standigns", "reaso"]))


async def test_a_tool_takes_no_ordinary_word_for_a_name_either(real_core):
    assert (
        "no driver"
        in (await result(real_core, "get_records", stat="wins", driver="reason"))["error"]
    )


async def test_careers_have_the_records_figures_and_a_button_for_the_shared_years(real_core):
    answer = await thread(real_core, "hamilton vs schumacher")
    for career in answer.turn.tools[0].result["careers"]:
        for stat in ("titles", "wins", "poles", "podiums", "points", "starts"):
            record = await result(real_core, "get_records", stat=stat, driver=career["driver"])
            assert career[stat] == record["career"][stat]
    (button,) = answer.reply.cards[0].buttons
    shared = await real_core.engineer.answer(Question(button.label, call=button.call))
    assert "from 2010 to 2012" in shared.reply.lead
    assert (await thread(real_core, "senna vs verstappen")).reply.cards[0].buttons == ()


async def test_a_race_still_to_come_is_followed_by_the_one_run_in_that_country(real_core):
    answer = await thread(real_core, "who won spain this year")
    not_run, _, other = answer.reply.lead.partition("in Madrid. ")
    assert "has not been run" in not_run
    assert other.startswith("Lewis Hamilton won the 2026 Barcelona Grand Prix")
    assert answer.reply.rests_on is not None
    told = await result(real_core, "get_qualifying", season=2026, race="spain")
    assert "Barcelona Grand Prix has been run" in told["error"]
    assert (await thread(real_core, "who won monza this year")).reply.cards == ()


async def test_todays_session_is_still_todays_once_it_is_over(invented_core):
    invented_core.clock.set("2099-05-31T20:00:00Z")
    for question in ("is there a race today", "what time is quali this weekend"):
        assert "Lunarian Grand Prix was on" in (await thread(invented_core, question)).reply.lead


async def test_no_season_is_asked_for_a_race_that_never_was(invented_core):
    asked = Question("/f1 results", call=ToolCall("get_race_results", {"race": "narnia"}))
    assert "I know no Grand Prix" in (await invented_core.engineer.answer(asked)).reply.lead


async def test_every_grid_is_whole_and_in_order(real_core):
    for race in (await real_core.data.history()).races[::23]:
        found = await result(
            real_core, "get_qualifying", season=race.season, round=race.round, grid=True
        )
        slots = [row.get("grid", 99) for row in found["qualifying"]]
        starters = {r.driver.id for r in await real_core.data.results(race) if r.grid}
        assert slots == sorted(slots), race.title
        assert {row["driver_id"] for row in found["qualifying"] if "grid" in row} == starters


async def test_on_saturday_the_grid_is_not_passed_off_as_known(invented_core, monkeypatch):
    async def not_out(race):
        raise NotPublished(race, "race")

    assert "starting grid" in reply_text((await thread(invented_core, "starting grid")).reply)
    monkeypatch.setattr(invented_core.data, "results", not_out)
    reply = (await thread(invented_core, "starting grid")).reply
    assert reply.lead.startswith("The grid for the 2099 Lunarian Grand Prix reaches the data only")
    assert reply.cards[0].title.endswith("qualifying")


@pytest.mark.parametrize(
    ("now", "last_season"), [("2026-01-01T00:30:00Z", 2025), ("2027-02-10T12:00:00Z", 2026)]
)
async def test_before_the_first_race_the_standings_are_last_seasons(real_core, now, last_season):
    real_core.clock.set(now)
    for question in (
        Question("standings"),
        Question("how many points does norris have"),
        Question("who's leading the constructors"),
        Question("/f1 standings", call=ToolCall("get_driver_standings")),
    ):
        reply = (await real_core.engineer.answer(question)).reply
        assert f"{last_season + 1} season has not started" in reply.lead
        assert reply.cards[0].title.startswith(str(last_season))
    assert (await thread(real_core, f"{last_season + 2} standings")).reply.cards == ()


async def test_with_no_new_calendar_the_invented_standings_are_last_seasons(invented_core):
    invented_core.clock.set("2100-01-15T12:00:00Z")
    lead = (await thread(invented_core, "how many points does okandi have")).reply.lead
    assert "last season's, 2099. Juno Okandi" in lead


async def test_the_invented_season_is_read_alike(invented_core):
    async def lead(*messages):
        return (await thread(invented_core, *messages)).reply.lead

    assert "98 points" in await lead("who won the last race", "how many points does okandi have")
    assert "Teo Maravel largou em 1º" in await lead(
        "quem ganhou a última corrida", "largou de onde"
    )
    assert "latest win came" in await lead("okandi's last race win")
    assert "different winners" in await lead("how many winners")
    assert "over their careers" in await lead("okandi vs maravel")
    assert "23:00 Sydney time" in await lead("what time is the next race", "and in australia")


async def test_a_new_channel_language_overrules_the_threads_and_a_users_does_not(invented_core):
    async def pressed(history, **asked):
        question = Question("Standings", call=ToolCall("get_driver_standings"), **asked)
        return (await invented_core.engineer.answer(question, history)).turn

    english = (await thread(invented_core, "who won the last race")).turn
    assert (await pressed([english], locale="pt-BR")).language == "en"
    changed = await pressed([english], language="pt")
    assert changed.language == "pt"
    assert (await pressed([english, changed], language="en")).language == "en"
    assert (await pressed([english, changed], locale="en-GB")).language == "en"
    spoken = await invented_core.engineer.answer(Question("who won the last race", language="pt"))
    assert (await pressed([spoken.turn], language="pt")).language == "en"


OPENERS = [
    "who won valdoria 2099",
    "who won calmera",
    "sprint results calmera 2099",
    "norhaven 2099 qualifying",
    "where did okandi finish in the last race",
    "okandi vs maravel final stint last race",
    "pit stops in the last race",
    "constructors standings",
    "standings after round 3",
    "what does okandi need to win the title",
    "when is the next race",
    "2099 calendar",
    "most wins at valdoria",
    "okandi vs maravel 2099",
]
FOLLOW_UPS = ["and varnholt?", "2099", "who was third", "who got pole", "and poles?", "in tokyo"]


async def test_a_turn_stored_without_a_topic_is_followed_up_alike(invented_core):
    answered = 0
    for opener in OPENERS:
        turn = (await thread(invented_core, opener)).turn
        old = Turn.model_validate_json(turn.model_dump_json(exclude={"topic", "channel_language"}))
        for text in FOLLOW_UPS:
            plans = [await invented_core.engineer.answer(Question(text), [t]) for t in (turn, old)]
            if plans[1].route == "direct":
                assert plans[0].reply.lead == plans[1].reply.lead, (opener, text)
                answered += 1
    assert answered > 25


async def test_a_message_of_nothing_but_filler_asks_for_nothing(invented_core):
    answer = await thread(invented_core, "when is the next race", "remind me, mate?")
    assert answer.route == "none"


@pytest.mark.parametrize("question", ["is max or lando ahead", "a hamilton le ganó leclerc?"])
async def test_no_yes_or_no_is_given_unless_the_first_name_is_the_subject(real_core, question):
    answer = await thread(real_core, question)

    assert answer.route == "direct" and not answer.reply.lead.startswith(("Yes", "No:", "Sí"))
