"""Draw in a process of its own, since matplotlib would hold the interpreter from every answer."""

import os
import pickle
import subprocess
import sys
import threading
import traceback
from contextlib import suppress

from pitwall.cards.charts.drawing import Drawing

SECONDS = 30.0
_NICENESS = 5


class Studio:
    """For one thread. The process ends when its input does, so it cannot outlive ours."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._is_closed = False

    def png(self, drawing: Drawing) -> bytes:
        try:
            drawn = self._ask(drawing)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._end()
            if self._is_closed:
                raise
            drawn = self._ask(drawing)
        if isinstance(drawn, str):
            raise RuntimeError(f"The chart could not be drawn:\n{drawn}")
        return drawn

    def close(self) -> None:
        self._is_closed = True
        self._end()

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _ask(self, drawing: Drawing) -> bytes | str:
        process = self._process = self._process or subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # Out of reach of Ctrl-C. In a session of its own, Linux would ignore its niceness.
            process_group=0,
        )
        assert process.stdin and process.stdout
        (watchdog := threading.Timer(SECONDS, process.kill)).start()
        try:
            pickle.dump(drawing, process.stdin)
            process.stdin.flush()
            drawn: bytes | str = pickle.load(process.stdout)
        finally:
            watchdog.cancel()
        return drawn


def _serve() -> None:
    from pitwall.cards.charts.figures import png

    if sys.platform != "win32":
        os.nice(_NICENESS)
    with suppress(EOFError, BrokenPipeError):
        while True:
            drawing = pickle.load(sys.stdin.buffer)
            try:
                drawn: bytes | str = png(drawing)
            except Exception:
                drawn = traceback.format_exc()
            pickle.dump(drawn, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
