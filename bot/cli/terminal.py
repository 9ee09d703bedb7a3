"""`pitwall ask` and `pitwall chat`."""

import os

import click

from bot.cli.local import lines, local_core
from bot.platforms.terminal import render
from bot.platforms.terminal.thread import Thread
from bot.settings import BotSettings
from pitwall.turns import Answer

_json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


@click.command()
@click.argument("text", nargs=-1, required=True)
@_json_option
def ask(text: tuple[str, ...], as_json: bool) -> None:
    """Answer one question."""
    settings = BotSettings.load()
    question = os.fsencode(" ".join(text)).decode(errors="replace")
    with local_core(settings) as (core, runner):
        thread = Thread(core.engineer, settings.max_question_length)
        _show(runner.run(thread.ask(question)), as_json)


@click.command()
@_json_option
def chat(as_json: bool) -> None:
    """Hold one thread, a message a line. /new starts another; Ctrl-D ends."""
    settings = BotSettings.load()
    with local_core(settings) as (core, runner):
        thread = Thread(core.engineer, settings.max_question_length)
        for line in lines("> "):
            if line != "/new":
                _show(runner.run(thread.ask(line)), as_json)
            else:
                thread.clear()
            if not as_json:
                click.echo("New thread.\n" if line == "/new" else "")


def _show(answer: Answer, as_json: bool) -> None:
    click.echo(render.as_json(answer) if as_json else render.as_text(answer.reply))
