import asyncio
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select, text

from bot.settings import BotSettings
from bot.store import diagnose, open_store, replicas, schema
from bot.store.allowance import SharedAllowance
from bot.store.database import STORE_FILE
from pitwall.jolpica.allowance import FileAllowance
from pitwall.settings import SettingsError
from tests.bot.harness import on_both_databases, on_postgres
from tests.support.postgres import PASSWORD, free_port


@pytest.fixture
def settings(tmp_path, database_url):
    return BotSettings(home=tmp_path / "home", database_url=database_url)


@on_both_databases
async def test_migrations_build_the_schema_that_the_code_uses(settings):
    def differences(connection):
        def ours(name, kind, parents):
            return kind != "table" or name in schema.metadata.tables

        context = MigrationContext.configure(connection, opts={"include_name": ours})
        return compare_metadata(context, schema.metadata)

    async with open_store(settings) as store:
        assert await store.transact(differences) == []


@on_both_databases
async def test_replicas_that_start_together_migrate_once(settings):
    async def start():
        async with open_store(settings) as store:
            versions = text("SELECT count(*) FROM alembic_version")
            return await store.transact(lambda connection: connection.scalar(versions))

    assert await asyncio.gather(start(), start(), start()) == [1, 1, 1]


@on_both_databases
async def test_a_store_from_a_newer_version_is_refused(settings):
    async with open_store(settings) as store:
        newer = text("UPDATE alembic_version SET version_num = '9999'")
        await store.transact(lambda connection: connection.execute(newer))

    with pytest.raises(SettingsError, match="newer version of Pit Wall"):
        async with open_store(settings):
            pass
    [finding] = await diagnose(settings)
    assert (finding.state, "newer version" in finding.detail) == ("problem", True)


@on_both_databases
async def test_a_transaction_that_fails_leaves_nothing(settings):
    def half(connection):
        replicas.join(connection, "half")
        raise KeyError

    async with open_store(settings) as store:
        with pytest.raises(KeyError):
            await store.transact(half)
        assert not await store.transact(lambda db: db.execute(select(schema.replicas)).all())


async def test_a_locked_file_is_waited_for_while_the_loop_runs(settings):
    async with open_store(settings) as store:
        with closing(sqlite3.connect(settings.home / STORE_FILE)) as operator:
            operator.execute("BEGIN IMMEDIATE")
            write = asyncio.create_task(store.transact(lambda db: replicas.join(db, "late")))
            assert not (await asyncio.wait([write], timeout=0.1))[0]
        await write


async def test_the_file_is_its_owners_alone(settings):
    async with open_store(settings):
        assert {path.stat().st_mode & 0o077 for path in settings.home.iterdir()} == {0}


async def test_a_damaged_file_is_named_and_left_alone(settings):
    settings.home.mkdir()
    (settings.home / STORE_FILE).write_text("not a database" * 100)

    with pytest.raises(SettingsError, match=f"{STORE_FILE}.*not a database"):
        async with open_store(settings):
            pass
    assert (settings.home / STORE_FILE).read_text().startswith("not a database")


@on_postgres
@pytest.mark.parametrize(
    ("scheme", "query"), [("postgres", "?sslmode=disable"), ("postgresql+asyncpg", "?ssl=disable")]
)
async def test_urls_work_as_hosts_and_sqlalchemy_write_them(database_url, scheme, query):
    url = database_url.replace("postgresql", scheme) + query

    assert [finding.state for finding in await diagnose(BotSettings(database_url=url))] == ["ok"]


@on_postgres
async def test_the_doctor_names_what_is_wrong_with_a_url_and_shows_no_password(
    database_url, postgres
):
    faults = {
        "password authentication failed": database_url.replace(PASSWORD, f"{PASSWORD}x"),
        "does not exist": database_url + "x",
        "Connect call failed": database_url.replace(f":{postgres.port}/", f":{free_port()}/"),
        "percent-encoded": database_url.replace(PASSWORD, f"{PASSWORD}/x"),
    }
    for cause, url in faults.items():
        [finding] = await diagnose(BotSettings(database_url=url))
        assert finding.state == "problem"
        assert cause in finding.detail and "PITWALL_DATABASE_URL" in finding.detail
        assert PASSWORD not in finding.detail


async def test_the_doctor_creates_nothing_and_reports_a_store_that_exists(settings):
    [before] = await diagnose(settings)
    assert before.state == "ok" and not settings.home.exists()

    async with open_store(settings):
        [after] = await diagnose(settings)
    assert after.state == "ok" and "up to date" in after.detail


async def test_the_doctor_finds_a_home_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()

    [finding] = await diagnose(BotSettings(home=tmp_path / "file" / "home"))

    assert finding.state == "problem" and "PITWALL_HOME" in finding.detail


@on_both_databases
async def test_replicas_share_jolpicas_allowance(settings, tmp_path):
    now = datetime(2026, 7, 26, tzinfo=UTC)
    async with open_store(settings) as one, open_store(settings) as other:
        allowances = [
            SharedAllowance(one, FileAllowance(tmp_path / "one")),
            SharedAllowance(other, FileAllowance(tmp_path / "other")),
        ]

        assert sum(await asyncio.gather(*(each.take(now, 5) for each in allowances * 6))) == 5
        assert await allowances[0].take(now + timedelta(hours=1), 5)
