import asyncio
import time

from bot.platforms.discord.pacer import Pacer


async def test_request_counts_for_a_second_after_its_response():
    pacer = Pacer(1)
    assert not pacer.is_busy
    async with pacer.turn():
        answered = time.monotonic()
    async with pacer.turn():
        assert time.monotonic() - answered >= 1


async def test_request_that_hangs_does_not_hold_up_the_next():
    pacer = Pacer(1)
    async with asyncio.timeout(60), pacer.turn(), pacer.turn():
        assert pacer.is_busy
