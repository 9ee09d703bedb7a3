from contextlib import AsyncExitStack
from dataclasses import replace

import pytest

from tests.support.postgres import postgres_cluster


@pytest.fixture(scope="session")
def postgres():
    with postgres_cluster() as cluster:
        yield cluster


@pytest.fixture
def database_url(request):
    """None for SQLite. `on_both_databases` makes it a fresh PostgreSQL database too."""
    if getattr(request, "param", "sqlite") == "sqlite":
        return None
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def scripted():
    from tests.bot.harness import ScriptedEngineer

    return ScriptedEngineer()


@pytest.fixture
async def start_bot(invented_core, scripted, database_url):
    """Return a function that starts one more bot on this test's store."""
    from bot.app import assemble
    from bot.settings import BotSettings
    from bot.store import open_store
    from tests.bot.harness import serving
    from tests.support.platform import RecordingPlatform

    core = replace(invented_core, engineer=scripted)
    async with AsyncExitStack() as stack:

        async def start(chat=None, lease_seconds=10, prepare=lambda service: None, **options):
            chat = chat or RecordingPlatform()
            settings = BotSettings(home=core.settings.home, database_url=database_url, **options)
            store = await stack.enter_async_context(open_store(settings))
            service = assemble(settings, core, store, [chat], lease_seconds)
            prepare(service)
            return await stack.enter_async_context(serving(service, chat))

        yield start
