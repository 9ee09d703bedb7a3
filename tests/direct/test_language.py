"""Which language a question is answered in."""

import pytest

from pitwall.turns import Question, Turn

OTHERS = [
    "como termino Alonso",
    "¿Colapinto sumó puntos?",
    "diferencia entre Norris y Piastri",
    "quando è la prossima gara",
    "da dove partiva Antonelli",
    "primo e secondo a Baku",
    "on a le résultat du sprint ?",
    "was war mit Hülkenberg los",
    "wat is de stand",
    "com va quedar Sainz",
    "de ce a abandonat Hamilton",
    "o której jest wyścig",
    "Hamilton mı daha iyi Max mi",
    "tko je pobijedio na Monzi",
    "F1の角田は何位？",
    "кто выиграл гонку в Monza",
]
OURS = {
    "e o norris?": "pt",
    "largou de onde": "pt",
    "Hamilton no Brasil": "pt",
    "resultado monaco 2024": "pt",
    "sainz rodou?": "pt",
    "se nao fosse o safety car ele teria vencido": "pt",
    "estou a tentar perceber a penalização do Russell": "pt",
    "mano, na moral, a McLaren estragou a corrida do moleque com aquela parada bizarra": "pt",
    "Pérez points in São Paulo": "en",
    "de vries points": "en",
    "no way, really?": "en",
    "mclaren upgrades working?": "en",
}
NO_EVIDENCE = ["2024", "Pérez?", "São Paulo 2024", "Las Vegas", "Red Bull", "e Leclerc?", "🏁", ""]


def language(core, text, channel, thread):
    turn = Turn(question="", lead="", language=thread, channel_language=channel)
    return core.engineer.language(Question(text, language=channel), [turn])


@pytest.mark.parametrize("text", OTHERS)
async def test_a_language_that_we_do_not_speak_gets_the_channels(invented_core, text):
    assert language(invented_core, text, channel=None, thread="pt") == "en"
    assert language(invented_core, text, channel="pt", thread="en") == "pt"


@pytest.mark.parametrize(("text", "spoken"), OURS.items())
async def test_a_language_that_we_speak_overrules_the_channel(invented_core, text, spoken):
    other = "en" if spoken == "pt" else "pt"
    assert language(invented_core, text, channel=other, thread=other) == spoken


@pytest.mark.parametrize("text", NO_EVIDENCE)
async def test_words_that_show_no_language_keep_the_threads(invented_core, text):
    assert language(invented_core, text, channel="en", thread="pt") == "pt"
    assert language(invented_core, text, channel="pt", thread="en") == "en"
