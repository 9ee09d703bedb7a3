"""`pitwall tool`: call a tool as the model would."""

import json
from typing import Any

import click

from bot.cli.local import lines, local_core
from bot.platforms.terminal.render import one_line
from pitwall.cards.reply import ToolCall
from pitwall.errors import BadArguments
from pitwall.settings import Settings
from pitwall.tools import parts
from pitwall.tools.registry import TOOLS
from pitwall.tools.toolbox import ToolRun


@click.command()
@click.argument("name", required=False)
@click.argument("args_json", required=False)
@click.option("--list", "listing", is_flag=True, help="Print the tools' declarations as JSON.")
def tool(name: str | None, args_json: str | None, listing: bool) -> None:
    """Print the JSON that the model would get from a tool.

    Without ARGS_JSON, reads the arguments of one call from each line of standard input.
    """
    if listing:
        click.echo(one_line([parts.offered(each, TOOLS) for each in parts.hosts(TOOLS)]))
        return
    if name is None:
        raise click.UsageError(f"name a tool: {', '.join(each.name for each in TOOLS)}")
    with local_core(Settings.load()) as (core, runner):
        for line in lines("args> ") if args_json is None else [args_json]:
            try:
                run = runner.run(core.toolbox.attempt(ToolCall(name, _arguments(line))))
            except BadArguments as error:
                run = ToolRun.failed(ToolCall(name), error)
            click.echo(one_line(run.json))


def _arguments(text: str) -> dict[str, Any]:
    try:
        args = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadArguments(f"the arguments are not JSON: {error}") from None
    if not isinstance(args, dict):
        raise BadArguments("the arguments must be a JSON object")
    return args
