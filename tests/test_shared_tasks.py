import asyncio

import pytest

from pitwall.shared_tasks import Once, SharedTasks


class Work:
    """Gives the number of its run, once it is let go."""

    def __init__(self):
        self.runs, self.fails, self.go = 0, False, asyncio.Event()

    async def __call__(self):
        self.runs += 1
        await self.go.wait()
        if self.fails:
            raise OSError("broken")
        return self.runs


@pytest.mark.parametrize(("kind", "later"), [(SharedTasks, 2), (Once, 1)])
async def test_work_is_shared_and_outlives_a_caller_who_leaves(kind, later):
    tasks, work = kind(), Work()
    leaving, staying = (asyncio.create_task(tasks.get("key", work)) for _ in range(2))
    await asyncio.sleep(0)
    leaving.cancel()
    work.go.set()
    assert await staying == 1
    assert await tasks.get("key", work) == later


async def test_work_that_failed_or_was_forgotten_is_done_again():
    once, work = Once(), Work()
    work.go.set()
    work.fails = True
    with pytest.raises(OSError, match="broken"):
        await once.get("key", work)
    work.fails = False
    assert await once.get("key", work) == 2
    once.forget("key")
    assert await once.get("key", work) == 3


async def test_closing_cancels_what_is_running():
    tasks = SharedTasks()
    task = tasks.start("key", Work())
    await tasks.close()
    assert task.cancelled() and "key" not in tasks
