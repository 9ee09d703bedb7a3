"""`pitwall doctor`: check the set-up and say how to mend it."""

import asyncio
import logging

import click

from pitwall.env_file import read_env_file
from pitwall.settings import ENV_FILE, Environment

_COLOURS = {"ok": "green", "note": "yellow", "problem": "red"}


@click.command()
def doctor() -> None:
    """Check the set-up and say how to mend it. Exits with 1 if there is a problem."""
    # `pitwall --help` loads this module too, and should not wait for these.
    from bot import logs
    from bot.doctor import examine

    # The findings say it all, and a library's own log may quote a token.
    logging.basicConfig(handlers=[logging.NullHandler()])
    saved = read_env_file(ENV_FILE)
    findings = asyncio.run(examine(saved))

    redactor = logs.Redactor(Environment(saved))
    width = max(len(finding.subject) for finding in findings)
    for finding in findings:
        state = click.style(f"{finding.state:<7}", fg=_COLOURS[finding.state])
        # A server's error can be quoted, so hide what the log would hide, and keep to one line.
        detail = "".join(c if c.isprintable() else " " for c in redactor.redact(finding.detail))
        click.echo(f"{state}  {finding.subject:<{width}}  {detail}")
    problems = sum(finding.state == "problem" for finding in findings)
    click.echo(f"\n{problems or 'No'} {'problem' if problems == 1 else 'problems'} found.")
    raise SystemExit(1 if problems else 0)
