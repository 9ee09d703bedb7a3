"""`pitwall data`: fill and report the archive."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path

import click

from pitwall.archive.keeper import Contents, Keeper
from pitwall.archive.service import open_archive
from pitwall.archive.source import Progress
from pitwall.clock import Clock
from pitwall.errors import SourceUnavailable
from pitwall.settings import Settings


@click.group()
def data() -> None:
    """Fill and report the archive of F1 data."""


@data.command()
def sync() -> None:
    """Download Jolpica's dump if it is new, and top it up from the API."""

    async def run() -> None:
        async with _keeper() as keeper:
            try:
                with _progress_bar() as progress:
                    outcome = await keeper.sync(progress)
            except SourceUnavailable as error:
                raise click.ClickException(f"cannot sync: {error.reason}") from error
            _report(keeper.contents())
        failures = {"dump's download": outcome.dump_failure, "top-up": outcome.api_failure}
        causes = "; ".join(f"the {what} failed: {why}" for what, why in failures.items() if why)
        if not outcome.is_up_to_date:
            raise click.ClickException(f"{causes}. Nothing that was held is lost.")
        if causes:
            click.echo(f"Topped up from the API, but {causes}.", err=True)

    asyncio.run(run())


@data.command("import")
@click.argument(
    "zip_file", metavar="ZIP", type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
def import_(zip_file: Path) -> None:
    """Load Jolpica's CSV dump from a file."""

    async def run() -> None:
        async with _keeper() as keeper:
            await keeper.import_zip(zip_file)
            _report(keeper.contents())

    asyncio.run(run())


@data.command()
def status() -> None:
    """Show what the archive holds. Makes no request."""

    async def run() -> None:
        async with _keeper() as keeper:
            _report(keeper.contents())

    asyncio.run(run())


async def download_first_dump(keeper: Keeper) -> None:
    """Fill an empty archive, with a progress bar, or say why that failed."""
    with _progress_bar() as progress:
        cause = await keeper.ensure_dump(progress)
    if cause:
        click.echo(
            f"The download of F1 history failed: {cause}. Working from Jolpica's API alone; "
            "`pitwall data sync` tries again.",
            err=True,
        )


@asynccontextmanager
async def _keeper() -> AsyncIterator[Keeper]:
    settings = Settings.load()
    async with open_archive(settings, Clock(settings.now)) as archive:
        yield archive.keeper


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    """Give a callback that draws nothing until a download starts."""
    with ExitStack() as stack:
        update: Callable[[int], None] | None = None
        shown = 0

        def advance(done: int, total: int) -> None:
            nonlocal update, shown
            if update is None:
                label = f"Downloading F1 history from Jolpica ({total / 1e6:.0f} MB)"
                bar = click.progressbar(length=total, label=label, file=sys.stderr, width=24)
                update = stack.enter_context(bar).update
            update(done - shown)
            shown = done
            if done == total:
                stack.close()
                click.echo("Importing it, which takes a few seconds...", err=True)

        yield advance


def _report(held: Contents) -> None:
    lines = {"Archive": str(held.path)}
    if held.seasons:
        count = held.weekends
        lines["Seasons"] = f"{len(held.seasons)}, {held.seasons[0]} to {held.seasons[-1]}"
        lines["Races"] = f"{count['race']} with results"
        lines["Of which"] = (
            f"{count['qualifying']} with qualifying, {count['sprint']} with a sprint, "
            f"{count['laps']} with laps, {count['pit_stops']} with pit stops"
        )
    else:
        lines["Races"] = "none: the archive is empty"
    if race := held.latest:
        lines["Latest"] = f"{race.title}, round {race.round}, {race.day}"
    if held.awaited:
        first, more = held.awaited[0], len(held.awaited) - 1
        lines["Awaited"] = first.title + (f" and {more} more" if more else "")
    lines["Dump"] = (
        f"imported {held.imported:%Y-%m-%d %H:%M} UTC"
        if held.imported
        else "none; `pitwall data sync` downloads it"
    )
    for label, text in lines.items():
        click.echo(f"{label:<9} {text}")
