import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.shared import ROOT

HERE = Path(__file__).parent


def test_one_folder_and_one_line_make_a_subject(tmp_path):
    """Add the toy to a copy of the product, and run `with_the_toy.py` against that copy."""
    for package in ("pitwall", "bot"):
        shutil.copytree(ROOT / package, tmp_path / package)
    shutil.copytree(HERE / "tyre_sets", tmp_path / "pitwall/subjects/tyre_sets")
    registry = tmp_path / "pitwall/subjects/registry.toml"
    registry.write_text(registry.read_text().replace("\n]", '\n    "tyre_sets",\n]'))

    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    command += ["-o", f"pythonpath='{tmp_path}' '{ROOT}'", str(HERE / "with_the_toy.py")]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0 and "4 passed" in done.stdout, done.stdout + done.stderr
