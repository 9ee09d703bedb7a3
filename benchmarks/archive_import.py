"""Time a full import against `csv.DictReader` on the same files, and measure its memory.

python -m benchmarks.archive_import [ZIP]
"""

import asyncio
import csv
import io
import multiprocessing
import resource
import statistics
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from pitwall.archive.service import open_archive
from pitwall.clock import Clock
from pitwall.settings import Settings

DEFAULT_DUMP = Path(__file__).parents[2] / "shared/f1/jolpica-f1-csv-round11.zip"
RUNS = 3
TARGET_RATIO, TARGET_MEGABYTES = 4, 300

Job = Callable[[Path, Path], None]


def main() -> None:
    dump = Path(sys.argv[1]) if sys.argv[1:] else DEFAULT_DUMP
    if not dump.is_file():
        sys.exit(f"There is no dump at {dump}: pass the path of one.")
    baselines, imports, peaks = [], [], []
    for _ in range(RUNS):
        baselines.append(in_a_new_process(read_with_dict_reader, dump)[0])
        seconds, megabytes = in_a_new_process(import_into_archive, dump)
        imports.append(seconds)
        peaks.append(megabytes)
    baseline, seconds = statistics.median(baselines), statistics.median(imports)
    print(f"csv.DictReader  {baseline:.2f} s (median of {RUNS})")
    print(f"import          {seconds:.2f} s")
    print(f"ratio           {seconds / baseline:.2f} (target: at most {TARGET_RATIO})")
    print(f"peak memory     {max(peaks):.0f} MB (target: under {TARGET_MEGABYTES})")


def read_with_dict_reader(dump: Path, _home: Path) -> None:
    with zipfile.ZipFile(dump) as packed:
        for name in packed.namelist():
            with io.TextIOWrapper(packed.open(name), encoding="utf-8", newline="") as file:
                for _row in csv.DictReader(file):
                    pass


def import_into_archive(dump: Path, home: Path) -> None:
    async def run() -> None:
        async with open_archive(Settings(home=home, offline=True), Clock()) as archive:
            await archive.keeper.import_zip(dump)

    asyncio.run(run())


def in_a_new_process(job: Job, dump: Path) -> tuple[float, float]:
    """Return the job's seconds and its process's peak memory in megabytes."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, job, dump).result()


def measure(job: Job, dump: Path) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as home:
        started = time.perf_counter()
        job(dump, Path(home))
        seconds = time.perf_counter() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6


if __name__ == "__main__":
    main()
