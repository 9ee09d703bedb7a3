"""`pitwall data`: fill and report the archive."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from pathlib import Path

import click

from pitwall.archive.keeper import Contents, Keeper, ReleaseContents
from pitwall.archive.service import open_archive
from pitwall.archive.source import Progress
from pitwall.archive.track.shelf import Shelf
from pitwall.clock import Clock
from pitwall.errors import SourceUnavailable
from pitwall.settings import Settings

_DUMP, _RELEASE = "F1 history from Jolpica", "the official record from F1DB"


@click.group()
def data() -> None:
    """Fill and report the archive of F1 data."""


@data.command()
def sync() -> None:
    """Download Jolpica's dump and F1DB's release if they are new, and top up from the API."""

    async def run() -> None:
        async with _keeper() as keeper:
            try:
                with _progress_bar(_DUMP) as dump, _progress_bar(_RELEASE) as release:
                    outcome = await keeper.sync(dump, release)
            except SourceUnavailable as error:
                raise click.ClickException(f"cannot sync: {error.reason}") from error
            await _report(keeper)
        failures = {
            "dump's download": outcome.dump_failure,
            "top-up": outcome.api_failure,
            "download of F1DB": outcome.release_failure,
        }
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
    """Load a zip: Jolpica's CSV dump, F1DB's f1db-csv.zip, or F1DB's track outlines."""

    async def run() -> None:
        async with _keeper() as keeper:
            await keeper.import_zip(zip_file)
            await _report(keeper)

    asyncio.run(run())


@data.command()
def status() -> None:
    """Show what the archive holds. Makes no request."""

    async def run() -> None:
        async with _keeper() as keeper:
            await _report(keeper)

    asyncio.run(run())


def _to_stderr(text: str) -> None:
    click.echo(text, err=True)


async def download_first_dump(keeper: Keeper, warn: Callable[[str], None] = _to_stderr) -> None:
    """Fill an empty archive, with a progress bar, or say why that failed."""
    with _progress_bar(_DUMP) as progress:
        cause = await keeper.ensure_dump(progress)
    if cause:
        warn(
            f"The download of F1 history failed: {cause}. Working from Jolpica's API alone; "
            "`pitwall data sync` tries again."
        )
    with _progress_bar(_RELEASE) as progress:
        cause = await keeper.ensure_release(progress)
    if cause:
        warn(
            f"The download of F1DB failed: {cause}. Working from Jolpica alone; "
            "`pitwall data sync` tries again."
        )


@asynccontextmanager
async def _keeper() -> AsyncIterator[Keeper]:
    settings = Settings.load()
    async with open_archive(settings, Clock(settings.now)) as archive:
        yield archive.keeper


@contextmanager
def _progress_bar(what: str) -> Iterator[Progress]:
    """Give a callback that draws nothing until a download starts."""
    with ExitStack() as stack:
        update: Callable[[int], None] | None = None
        shown = 0

        def advance(done: int, total: int) -> None:
            nonlocal update, shown
            if update is None:
                label = f"Downloading {what} ({total / 1e6:.0f} MB)"
                bar = click.progressbar(length=total, label=label, file=sys.stderr, width=24)
                update = stack.enter_context(bar).update
            update(done - shown)
            shown = done
            if done == total:
                stack.close()
                click.echo("Importing it, which takes a few seconds...", err=True)

        yield advance


async def _report(keeper: Keeper) -> None:
    contents = keeper.contents()
    lines = _of_jolpica(contents) | _of_f1db(await keeper.release_contents())
    held = Shelf(contents.path.parent).count()
    lines["OpenF1"] = f"{held} sessions; others are fetched when asked for, or by a running bot"
    for label, text in lines.items():
        click.echo(f"{label:<9} {text}")


def _of_f1db(held: ReleaseContents | None) -> dict[str, str]:
    if held is None:
        return {"F1DB": "none; `pitwall data sync` downloads it"}
    state = (
        f"{held.races} races, up to the {held.latest.title}"
        if held.latest
        else "not in use until Jolpica's dump is held too"
    )
    name = held.tag or "from a file"
    return {
        "F1DB": f"{name}, imported {held.imported:%Y-%m-%d %H:%M} UTC; {state}",
        "Outlines": f"{held.outlines} tracks; others are fetched when they are asked for",
    }


def _of_jolpica(held: Contents) -> dict[str, str]:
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
    return lines
