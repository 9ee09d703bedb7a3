"""`pitwall replay`: print what a live channel would have been told."""

import click

from bot.cli.local import local_core
from bot.commands.replay import find
from bot.platforms.terminal.render import one_line
from pitwall.cards.wording import DEFAULT_LANGUAGE, languages, wording
from pitwall.f1.track.events import events
from pitwall.settings import Settings
from pitwall.subjects.live.commentary import comment


@click.command()
@click.argument("race", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each post.")
@click.option("--language", type=click.Choice(languages()), default=DEFAULT_LANGUAGE)
def replay(race: tuple[str, ...], as_json: bool, language: str) -> None:
    """Print the posts of a race from 2023 on, at once.

    RACE is such as "brazil 2024", "china 2025 sprint" or "last from lap 30".
    """
    with local_core(Settings.load()) as (core, runner):
        wanted = runner.run(find(" ".join(race), core.lookup, core.clock.now()))
    say = wording(language)
    for event in events(wanted.recording):
        if event.at >= wanted.since:
            text = comment(event, wanted.recording, say)
            post = {"at": event.at.isoformat(), "lap": event.lap, "kind": event.kind, "text": text}
            click.echo(one_line(post) if as_json else f"{event.at:%H:%M:%S}  {text}")
    click.echo(say("live.post.credit"), err=True)
