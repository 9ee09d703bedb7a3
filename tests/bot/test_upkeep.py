import asyncio
import gc
import weakref

from bot import memory
from bot.background import running, survive
from bot.store import StoreUnavailable
from tests.support.platform import eventually


class Loop:
    def __init__(self):
        self.itself = self


async def test_what_a_burst_leaves_is_collected_once_the_bot_is_idle(start_bot, monkeypatch):
    monkeypatch.setattr(memory, "_LOOK_SECONDS", 0.01)
    monkeypatch.setattr(memory, "_WORTH_IT", 2)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    bot = await start_bot()
    gc.disable()
    try:
        async with running(memory.tend(bot.service.worker)):
            await bot.chat.ask("one")
            garbage = weakref.ref(Loop())
            await asyncio.sleep(0.05)
            assert garbage()
            await bot.chat.ask("two")
            await eventually(lambda: garbage() is None)
    finally:
        gc.enable()


async def test_an_absent_store_is_not_logged_at_every_try(caplog):
    async def work():
        raise StoreUnavailable("it is away")

    for _ in range(9):
        await survive("Trying", work())
    assert caplog.text.count("it is away") in (1, 2)  # The minute may turn.
