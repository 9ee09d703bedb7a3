import asyncio
import fcntl
import gc
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import certifi
import pytest

from pitwall.archive.database import ARCHIVE_FILE
from pitwall.archive.keeper import import_dump
from pitwall.cards.charts.painter import Painter
from pitwall.openf1 import limits
from pitwall.settings import Settings
from tests.support import openf1
from tests.support.clock import ManualClock
from tests.support.f1db import FakeF1db, invented_release
from tests.support.shared import (
    F1DB_OUTLINES,
    F1DB_RELEASE,
    ROUND_9_DUMP,
    ROUND_11_DUMP,
    SUMMER_BREAK,
    shared,
)

OUR_VARIABLES = (
    "PITWALL_",
    "GOOGLE_",
    "GEMINI_",
    "OPENAI_",
    "ADK_",
    "SLACK_",
    "DISCORD_",
    "OPENF1_",
)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait on a server."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    """The libraries are loaded by now, and every full collection would walk them again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _apart_from_the_developer(monkeypatch, tmp_path_factory, f1db_with_no_release, one_authority):
    """Keep a developer's variables, `.env` file and data folder out of every test."""
    for name in list(os.environ):
        if name.startswith(OUR_VARIABLES) and not name.startswith("PITWALL_TEST_"):
            monkeypatch.delenv(name)
    folder = tmp_path_factory.getbasetemp() / "cwd"
    folder.mkdir(exist_ok=True)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("PITWALL_F1DB_URL", f1db_with_no_release.url)
    monkeypatch.setenv("PITWALL_OPENF1_URL", f1db_with_no_release.url)
    monkeypatch.setattr(limits, "SPACING_SECONDS", 0.0001)
    monkeypatch.setattr(limits, "MINUTE_SECONDS", 0.0001)
    monkeypatch.setenv("XDG_DATA_HOME", str(folder))
    monkeypatch.setenv("SSL_CERT_FILE", str(one_authority))


@pytest.fixture(scope="session")
def one_authority(tmp_path_factory):
    """No test speaks TLS, and every HTTP client would parse all the world's certificates."""
    first, end, _ = certifi.contents().partition("-----END CERTIFICATE-----\n")
    (path := tmp_path_factory.mktemp("tls") / "ca.pem").write_text(first + end)
    return path


@pytest.fixture(scope="session")
def f1db_with_no_release():
    """Where a test that is not offline looks for F1DB and OpenF1, unless it has its own server."""
    with FakeF1db() as server:
        yield server


@pytest.fixture
def no_charts(monkeypatch):
    """Drawing takes longer than all the rest of an answer."""

    async def no_picture(self, drawing):
        return None

    monkeypatch.setattr(Painter, "paint", no_picture)


@pytest.fixture(scope="session")
def built_once(tmp_path_factory):
    """Return `folder(name, build)`, which builds once for the whole run, across xdist workers."""
    root = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        root = root.parent

    def folder(name, build):
        with (root / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not (root / name).exists():
                build(root / f"{name}.partial")
                (root / f"{name}.partial").rename(root / name)
        return root / name

    return folder


@pytest.fixture(scope="session")
def real_template(built_once):
    """A home with the round-11 archive, shared by all tests: copy it before writing."""
    return built_once("round-11", _importer(shared(ROUND_11_DUMP)))


@pytest.fixture
def real_home(real_template, tmp_path):
    yield from _copy(real_template, tmp_path / "real-home")


@pytest.fixture(scope="session")
def official_template(built_once, real_template):
    """The same, with F1DB, its outlines, and the recordings of OpenF1."""
    zips = shared(F1DB_RELEASE), shared(F1DB_OUTLINES)

    def build(home):
        shutil.copytree(real_template, home)
        _derive(home, *zips)
        held = {openf1.session_of(one): openf1.recorded(one) for one in openf1.every_recording()}
        openf1.fetch_into(home, SUMMER_BREAK, held)

    return built_once("official", build)


@pytest.fixture
def official_home(official_template, tmp_path):
    yield from _copy(official_template, tmp_path / "official-home")


@pytest.fixture
async def official_core(official_home):
    async with _offline_core(official_home, SUMMER_BREAK) as core:
        yield core


@pytest.fixture
def round_9_home(built_once, tmp_path):
    """What a new installation downloads: two races behind the API."""
    template = built_once("round-9", _importer(shared(ROUND_9_DUMP)))
    yield from _copy(template, tmp_path / "round-9-home")


@pytest.fixture
def invented_home(built_once, tmp_path):
    from pitwall.archive.invented import build_invented

    yield from _copy(built_once("invented", build_invented), tmp_path / "invented-home")


@pytest.fixture
async def real_core(real_home):
    async with _offline_core(real_home, SUMMER_BREAK) as core:
        yield core


@pytest.fixture
async def invented_core(invented_home):
    from pitwall.archive.invented import INVENTED_NOW

    async with _offline_core(invented_home, INVENTED_NOW) as core:
        yield core


@pytest.fixture
def invented_official_home(built_once, tmp_path):
    """The invented season, with F1DB of its first four rounds, and OpenF1 of its fifth."""
    from pitwall.archive.invented import INVENTED_NOW, INVENTED_SEASON, build_invented
    from tests.support import invented_timing as timing

    def build(home):
        build_invented(home)
        (home / "f1db-csv.zip").write_bytes(invented_release())
        _derive(home, home / "f1db-csv.zip")
        held = {
            "race": timing.race(5),
            "qualifying": timing.qualifying(5),
            "fp2": timing.practice(5),
        }
        openf1.fetch_into(home, INVENTED_NOW, {(INVENTED_SEASON, 5, s): held[s] for s in held})

    yield from _copy(built_once("invented-official", build), tmp_path / "invented-official")


@pytest.fixture
async def invented_official_core(invented_official_home):
    from pitwall.archive.invented import INVENTED_NOW

    async with _offline_core(invented_official_home, INVENTED_NOW) as core:
        yield core


def _importer(dump):
    def build(home):
        with dump.open("rb") as file:
            import_dump(file, home / ARCHIVE_FILE, datetime.fromisoformat(SUMMER_BREAK))
        _derive(home)

    return build


def _derive(home, *zips):
    """Import these, and leave the derived tables on disk so that no test has to make them."""

    async def run():
        async with _offline_core(home, SUMMER_BREAK) as core:
            for path in zips:
                await core.keeper.import_zip(path)
            await core.lookup.tables()

    with ThreadPoolExecutor(1) as thread:  # the fixture may be asked for within a running loop
        thread.submit(asyncio.run, run()).result()


def _copy(template, home):
    shutil.copytree(template, home, ignore=shutil.ignore_patterns("*-wal", "*-shm"))
    yield home
    shutil.rmtree(home, ignore_errors=True)  # hundreds of copies would fill a small /tmp


def _offline_core(home, now):
    from pitwall.core import open_core

    return open_core(Settings(home=home, offline=True), ManualClock(now))
