import pytest

from pitwall.archive.invented import INVENTED_NOW
from pitwall.archive.service import open_archive
from pitwall.settings import Settings
from tests.support.clock import ManualClock
from tests.support.jolpica import FakeJolpica
from tests.support.shared import SUMMER_BREAK


@pytest.fixture
def clock():
    return ManualClock(INVENTED_NOW)


@pytest.fixture
def jolpica(clock):
    with FakeJolpica(clock) as server:
        server.serve_invented()
        yield server


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
async def empty(jolpica, home):
    async with jolpica.archive(home) as archive:
        yield archive


@pytest.fixture
async def filled(jolpica, home):
    """An archive with five invented rounds, and a Jolpica that holds back the sixth."""
    jolpica.fill(home)
    async with jolpica.archive(home) as archive:
        yield archive


@pytest.fixture
async def real(real_home, clock):
    clock.set(SUMMER_BREAK)
    async with open_archive(Settings(home=real_home, offline=True), clock) as archive:
        yield archive.data
