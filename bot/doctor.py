"""Check the whole set-up, for `pitwall doctor`."""

import asyncio
import os
import re
from collections.abc import Awaitable, Callable, Iterator, Mapping
from datetime import datetime
from difflib import get_close_matches
from itertools import chain

import httpx

from bot.chat import Finding
from bot.platforms import discord, slack
from bot.settings import BotSettings
from bot.store import doctor as store
from pitwall.archive.database import ARCHIVE_FILE
from pitwall.archive.service import open_archive, openf1_client
from pitwall.clock import Clock
from pitwall.env_file import OURS, EnvFile
from pitwall.errors import PitWallError, SourceUnavailable
from pitwall.f1db.client import F1dbClient
from pitwall.jolpica.client import JolpicaClient
from pitwall.jolpica.requests import Requests
from pitwall.openf1.check_up import check_up
from pitwall.settings import Environment, SettingsError, Variables

PATIENCE_SECONDS = 30.0
_NETWORK_VARIABLES = ("HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "SSL_CERT_FILE")

Check = Callable[[], Awaitable[list[Finding]]]


async def examine(saved: EnvFile) -> list[Finding]:
    """Run every check at once. It migrates nothing, downloads no dump and posts nothing."""
    environment = Environment(saved)
    settings, errors, broken = _load_what_works(environment)
    typos = _misspelt(environment)
    broken |= {*typos.values(), *(fault.name.upper() for fault in saved.faults)}
    # Each check, and the variables that it goes by. The slowest to load its library is first, so
    # that the loading does not use up the others' time.
    checks: dict[str, tuple[Check, str]] = {
        "Model": (lambda: _model(settings), "_MODEL|_API_KEY"),
        "Discord": (lambda: discord.diagnose(environment), "DISCORD"),
        "Slack": (lambda: slack.diagnose(environment), "SLACK"),
        "Database": (lambda: store.diagnose(settings), "_DATABASE|_HOME"),
        "Archive": (lambda: _archive(settings), "_HOME"),
        "Jolpica": (lambda: _jolpica(settings), "_JOLPICA|_OFFLINE"),
        "F1DB": (lambda: _f1db(settings), "_F1DB|_OFFLINE|_HOME"),
        "OpenF1": (lambda: _openf1(settings), "OPENF1|_OFFLINE"),
    }

    async def run(subject: str, check: Check, needs: str) -> list[Finding]:
        # With a default in a broken setting's place, a key could go to the wrong server.
        if waiting := sorted(name for name in broken if re.search(needs, name)):
            return [Finding(subject, "note", f"not checked until {waiting[0]} is mended")]
        extra = settings.model_timeout if subject == "Model" else 0
        return await _guarded(subject, check, PATIENCE_SECONDS + extra)

    reports = await asyncio.gather(*(run(subject, *check) for subject, check in checks.items()))
    findings = [*_settings(saved, environment, errors, typos), *chain.from_iterable(reports)]
    if not any(re.match("(SLACK|DISCORD)_.*TOKEN", name) for name in {*environment, *broken}):
        detail = (
            "no platform is set up. `pitwall ask` and `pitwall chat` work without one; `pitwall "
            "run` needs DISCORD_TOKEN, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN"
        )
        findings.append(Finding("Chat", "note", detail))
    return findings


async def _guarded(subject: str, check: Check, seconds: float) -> list[Finding]:
    try:
        async with asyncio.timeout(seconds):
            return await check()
    except TimeoutError:
        detail = f"no answer in {seconds:g} s; check the network and any proxy, then try again"
    except (SettingsError, PitWallError, OSError) as error:
        detail = str(error)
    except Exception as error:
        detail = f"the check itself failed ({type(error).__name__}: {error}); please report this"
    return [Finding(subject, "problem", detail)]


def _load_what_works(environment: Mapping[str, str]) -> tuple[BotSettings, list[str], set[str]]:
    """Return the settings without those that are broken, their errors, and their names."""
    errors: list[str] = []
    broken: set[str] = set()
    while True:
        try:
            return BotSettings.load(environment), errors, broken
        except SettingsError as error:
            errors += error.args
            named = BotSettings.names() & environment.keys()
            broken |= named.intersection(re.findall(r"\w+", str(error))) or named
            environment = {name: environment[name] for name in environment.keys() - broken}


def _settings(
    saved: EnvFile, environment: Environment, errors: list[str], typos: Mapping[str, str]
) -> Iterator[Finding]:
    problems = [*(fault.message for fault in saved.faults), *errors]
    notes = [*saved.notes]
    for name in sorted(environment.keys() - Variables.names()):
        where = f"{environment.places[name]}: " if name in environment.places else ""
        if name in typos:
            problems.append(f"{where}{name} is not a setting; did you mean {typos[name]}?")
        elif name.startswith("PITWALL_") and not name.startswith("PITWALL_TEST_"):
            notes.append(f"{where}{name} is not a setting, and has no effect")
    for name, value in saved.values.items():
        where = saved.at(saved.lines[name])
        if OURS.fullmatch(name) and environment.get(name) != value:
            notes.append(f"{where}: not used, because the environment has its own {name}")
        elif name.upper() in _NETWORK_VARIABLES and name not in os.environ:
            notes.append(f"{where}: {name} works only in the environment, so export it there")
    if not problems:
        source = f"and {saved.path.absolute()}" if saved.found else "alone; this folder has no .env"
        yield Finding("Settings", "ok", f"read from the environment {source}")
    yield from (Finding("Settings", "problem", problem) for problem in problems)
    yield from (Finding("Settings", "note", note) for note in notes)


def _misspelt(environment: Environment) -> dict[str, str]:
    """Map each unknown variable that is close to an unset one of ours to that one."""
    known = Variables.names()
    # Compared with their prefix, any two of our names would look alike.
    stems = {name.removeprefix("PITWALL_"): name for name in known}
    typos = {}
    for name in environment.keys() - known:
        stem, prefixed = re.subn("^PIT_?W[AL]+_?", "", name.upper())
        if prefixed:
            close = get_close_matches(stem, stems, 1, 0.75)
        elif name in environment.places:
            # Other programs have variables too, so only a very near miss in the file counts.
            close = get_close_matches(stem, known & stems.keys(), 1, 0.85)
        else:
            continue
        if close and stems[close[0]] not in environment:
            typos[name] = stems[close[0]]
    return typos


async def _model(settings: BotSettings) -> list[Finding]:
    if not settings.has_model:
        detail = (
            "none is set up. Commands, buttons and plain questions work without one; for other "
            "questions, set GOOGLE_API_KEY to a key from https://aistudio.google.com/apikey"
        )
        return [Finding("Model", "note", detail)]
    from pitwall.agent.drafter import diagnose

    if problem := await diagnose(settings):
        return [Finding("Model", "problem", problem)]
    return [Finding("Model", "ok", f"{settings.model} answered")]


async def _archive(settings: BotSettings) -> list[Finding]:
    held = None
    # Opening would create it, perhaps as a user other than the bot's.
    if (settings.home / ARCHIVE_FILE).exists():
        async with open_archive(settings, Clock(settings.now)) as archive:
            held = archive.keeper.contents()
    if held is None or held.latest is None:
        if settings.offline:
            mend = "unset PITWALL_OFFLINE, or run `pitwall data import ZIP`"
            return [Finding("Archive", "problem", f"empty, and it cannot fill itself: {mend}")]
        detail = "empty; the first run fills it, or `pitwall data sync` does so now"
        return [Finding("Archive", "note", detail)]
    detail = f"{held.path} has {held.weekends['race']} races, up to the {held.latest.title}"
    if held.awaited:
        detail += f", and lacks the {held.awaited[-1].title}"
    elif not held.imported:
        detail += ", and lacks the full history"
    else:
        return [Finding("Archive", "ok", detail)]
    mend = "`pitwall data import ZIP`" if settings.offline else "`pitwall data sync`"
    return [Finding("Archive", "note", f"{detail}; {mend} adds it")]


async def _jolpica(settings: BotSettings) -> list[Finding]:
    if settings.offline:
        detail = "not asked, as PITWALL_OFFLINE is set; new results will not arrive"
        return [Finding("Jolpica", "note", detail)]
    clock = Clock(settings.now)
    client = JolpicaClient(Requests(httpx.AsyncClient(), clock, _Uncounted()), settings.jolpica_url)
    year = clock.now().year
    try:
        if await client.calendar(year) or await client.calendar(year - 1):
            return [Finding("Jolpica", "ok", f"{settings.jolpica_url} answered")]
        detail = (
            f"{settings.jolpica_url} has no calendar for {year}; PITWALL_JOLPICA_URL must be "
            "an origin, without /ergast/f1"
        )
    except SourceUnavailable as error:
        detail = (
            f"{error.reason}; check the network and PITWALL_JOLPICA_URL, or set PITWALL_OFFLINE=1 "
            "to use the archive alone"
        )
    finally:
        await client.close()
    return [Finding("Jolpica", "problem", detail)]


async def _f1db(settings: BotSettings) -> list[Finding]:
    """The bot works without it, so nothing here is worse than a note."""
    held = None
    if (settings.home / ARCHIVE_FILE).exists():
        async with open_archive(settings, Clock(settings.now)) as archive:
            held = await archive.keeper.release_contents()
    if held is None:
        detail = "not held, so official poles, practice and profiles are lacking"
    elif held.latest is None:
        detail = "held, and not in use until Jolpica's dump is held too"
    else:
        detail = f"{held.tag or 'a file'} has {held.races} races, up to the {held.latest.title}"
    is_in_use = held is not None and held.latest is not None
    if settings.offline:
        mend = "" if held else "; `pitwall data import f1db-csv.zip` adds it"
        return [Finding("F1DB", "ok" if is_in_use else "note", detail + mend)]
    client = F1dbClient(httpx.AsyncClient(), settings.f1db_url)
    try:
        tag = await client.latest_tag()
    except SourceUnavailable as error:
        mend = "check the network and PITWALL_F1DB_URL"
        return [Finding("F1DB", "note", f"{detail}; {error.reason}: {mend}")]
    finally:
        await client.close()
    if is_in_use and held and held.tag == tag:
        return [Finding("F1DB", "ok", detail)]
    return [Finding("F1DB", "note", f"{detail}; `pitwall data sync` takes {tag}")]


async def _openf1(settings: BotSettings) -> list[Finding]:
    if settings.offline:
        detail = "not asked, as PITWALL_OFFLINE is set; only the sessions already held are used"
        return [Finding("OpenF1", "note", detail)]
    clock = Clock(settings.now)
    client = openf1_client(settings, clock, _Uncounted())
    try:
        return [Finding("OpenF1", *await check_up(client, settings, clock.now().year))]
    finally:
        await client.close()


class _Uncounted:
    """The count of requests is a file in the bot's folder, which may be the thing that is wrong."""

    async def take(self, now: datetime, limit: int) -> bool:
        return True
