"""Keep the collector's pauses short, and give back what a burst has left."""

import asyncio
import ctypes
import gc
import sys

from bot.worker import Worker

_LOOK_SECONDS = 1
_WORTH_IT = 100
"""Questions between two tidyings."""


async def tend(worker: Worker) -> None:
    """Call this once the libraries are loaded: what is alive then is never looked at again."""
    gc.collect()
    gc.freeze()
    # glibc keeps freed pages unless it is asked for them.
    trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
    tidied = 0
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        if worker.is_idle and worker.claimed - tidied >= _WORTH_IT:
            tidied = worker.claimed
            gc.collect()
            if trim:
                await asyncio.to_thread(trim, 0)
