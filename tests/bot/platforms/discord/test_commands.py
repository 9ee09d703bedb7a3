"""The `/f1` command that the tools' declarations turn into."""

from bot.platforms.discord.commands import definition, subcommands
from pitwall.cards.wording import catalogue
from tests.support.discord_limits import command_problems
from tests.support.discord_samples import TOOLS


def by_name(part):
    return {option["name"]: option for option in part["options"]}


def test_new_tool_becomes_a_subcommand_with_typed_options():
    tally = by_name(definition(subcommands(TOOLS)))["tally"]
    assert tally["description"].startswith("Count the laps")
    assert [
        (one["name"], one["type"], one["required"], one.get("autocomplete", False))
        for one in tally["options"]
    ] == [
        ("drivers", 3, True, True),
        ("season", 4, False, False),
        ("race", 3, False, True),
        ("session", 3, False, False),
        ("flags", 3, False, True),
        ("chart", 5, False, False),
    ]
    assert [one["value"] for one in by_name(tally)["session"]["choices"]] == ["race", "sprint"]


def test_descriptions_shrink_to_keep_many_tools_within_the_limit():
    wordy = {f"option{number}": {"type": "string", "description": "x" * 200} for number in range(9)}
    tool = TOOLS["tally"] | {"parameters": {"properties": wordy}}
    command = definition(subcommands({f"tool{number}": tool for number in range(15)}))
    assert command_problems(command) == []
    assert len(command["options"]) == 22


def test_spanish_serves_both_of_discords_locales(monkeypatch):
    catalogues = {"en": catalogue("en"), "es": {"discord.command.f1": "Fórmula 1 " * 20}}
    monkeypatch.setattr("bot.platforms.discord.commands.languages", catalogues.keys)
    monkeypatch.setattr("bot.platforms.discord.commands.catalogue", catalogues.get)
    command = definition(subcommands(TOOLS))
    replies = by_name(by_name(command)["settings"])["replies"]
    assert command_problems(command) == []
    assert command["description_localizations"].keys() == {"es-ES", "es-419"}
    assert replies["choices"][1]["name_localizations"]["es-419"] == "Solo si lo mencionan"
