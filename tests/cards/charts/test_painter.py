import asyncio
import subprocess
import sys
import threading
from contextlib import closing
from dataclasses import replace

import pytest

from pitwall.cards.charts import figures
from pitwall.cards.charts.drawing import Line, PointsDrawing
from pitwall.cards.charts.painter import Painter
from pitwall.cards.charts.studio import Studio

DRAWING = PointsDrawing("Title", "", "Alt", "", "Round", (Line("Ash", ((0, 0), (1, 25))),))


@pytest.fixture
def easel(monkeypatch):
    """Note the thread of each drawing, and hold it there while `go` is clear."""

    def png(drawing):
        png.threads.append(threading.current_thread())
        assert png.go.wait(30)
        if drawing.title == "fails":
            raise OSError("disk full")
        return b"png"

    png.threads, png.go = [], threading.Event()
    png.go.set()
    monkeypatch.setattr(figures, "png", png)
    return png


async def test_a_chart_is_a_png_with_alt_text(tmp_path):
    chart = await Painter(tmp_path / "new" / "charts").paint(DRAWING)

    assert (chart.path.read_bytes()[:4], chart.alt) == (b"\x89PNG", "Alt")


async def test_a_chart_is_drawn_once_and_off_the_loop_even_across_restarts(tmp_path, easel):
    painter = Painter(tmp_path)

    charts = await asyncio.gather(*(painter.paint(DRAWING) for _ in range(5)))
    later = await Painter(tmp_path).paint(DRAWING)

    assert {*charts} == {later}
    assert len(easel.threads) == 1
    assert easel.threads[0] is not threading.current_thread()


async def test_one_asker_giving_up_does_not_take_the_chart_from_another(tmp_path, easel):
    painter = Painter(tmp_path)
    easel.go.clear()
    impatient, patient = (asyncio.create_task(painter.paint(DRAWING)) for _ in range(2))
    async with asyncio.timeout(30):
        while not easel.threads:  # noqa: ASYNC110
            await asyncio.sleep(0.01)

    impatient.cancel()
    easel.go.set()

    assert (await patient).path.read_bytes() == b"png"


async def test_the_folder_is_bounded_and_a_dropped_chart_is_drawn_again(tmp_path, easel):
    painter = Painter(tmp_path, files_kept=3)
    first = await painter.paint(DRAWING)
    for number in range(6):
        await painter.paint(replace(DRAWING, title=str(number)))
    assert len([*tmp_path.iterdir()]) == 3

    assert await painter.paint(DRAWING) == first
    assert first.path.exists()


async def test_a_failure_leaves_no_file_and_is_not_remembered(tmp_path, easel):
    painter = Painter(tmp_path)
    for _ in range(2):
        with pytest.raises(OSError, match="disk full"):
            await painter.paint(replace(DRAWING, title="fails"))

    assert (len(easel.threads), [*tmp_path.iterdir()]) == (2, [])


def test_matplotlib_is_not_loaded_until_a_chart_is_drawn():
    code = "import sys, pitwall.tools.pace, pitwall.tools.stops; print('matplotlib' in sys.modules)"

    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


async def test_a_damaged_file_is_drawn_again(tmp_path, easel):
    (await Painter(tmp_path).paint(DRAWING)).path.write_bytes(b"pn?")
    assert (await Painter(tmp_path).paint(DRAWING)).path.read_bytes() == b"png"


async def test_a_studio_draws_the_same_and_outlasts_its_process(tmp_path):
    with closing(Studio()) as studio:
        painter = Painter(tmp_path, studio=studio)
        assert (await painter.paint(DRAWING)).path.read_bytes() == figures.png(DRAWING)
        studio._process.kill()
        with pytest.raises(RuntimeError, match="could not be drawn"):
            await painter.paint(replace(DRAWING, lines=None))
