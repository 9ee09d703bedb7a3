"""`pitwall demo`: a short thread of real tool calls, with no model."""

import click

from bot.cli.local import local_core
from bot.platforms.terminal.render import as_text
from bot.platforms.terminal.thread import Thread
from pitwall.archive.invented import INVENTED_NOW, build_invented
from pitwall.cards.reply import ToolCall
from pitwall.core import Core
from pitwall.errors import PitWallError
from pitwall.f1.model import Race
from pitwall.settings import Settings
from pitwall.turns import MAX_QUESTION_LENGTH


@click.command()
def demo() -> None:
    """Play a short thread. Needs no key, token or network."""
    settings = Settings.load()
    with local_core(settings) as (core, runner):
        if runner.run(core.data.freshness()).complete:
            click.echo("This demo uses the real archive, from Jolpica.\n")
            runner.run(_play(core))
            return
    click.echo("There is no archive here, so this demo uses an invented season.")
    click.echo("Every name and figure below is made up.\n")
    home = settings.home / "demo"
    build_invented(home)
    with local_core(Settings(home=home, offline=True, now=INVENTED_NOW)) as (core, runner):
        runner.run(_play(core))


async def _play(core: Core) -> None:
    race, is_the_last = await _latest_race(core)
    first, second = (result.driver for result in (await core.data.results(race))[:2])
    args = {"season": race.season, "round": race.round}
    questions = {
        "Who won the last race?" if is_the_last else f"Who won the {race.title}?": ToolCall(
            "get_race_results", args
        ),
        "And the standings after it?": ToolCall(
            "get_driver_standings", {"season": race.season, "after_round": race.round}
        ),
        f"Who was quicker in the final stint, {first.family_name} or {second.family_name}?": (
            ToolCall("compare_lap_times", {**args, "drivers": [first.id, second.id]})
        ),
    }
    thread = Thread(core.engineer, MAX_QUESTION_LENGTH)
    for text, call in questions.items():
        click.secho(f"> {text}", fg="cyan")
        click.echo(as_text((await thread.ask(text, call)).reply) + "\n")
    click.echo("Ask your own with `pitwall chat`.")


async def _latest_race(core: Core) -> tuple[Race, bool]:
    """Return the latest race with a result and laps, and whether it is the last one run."""
    run = [race for race in (await core.data.roster()).races if race.end <= core.clock.now()]
    for race in reversed(run):
        try:
            await core.data.results(race)
            await core.data.laps(race)
        except PitWallError:
            continue
        return race, race == run[-1]
    raise click.ClickException("the archive has no race with lap times before today's date")
