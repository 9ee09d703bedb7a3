"""The dependencies, their pins and the Makefile. `.ci/check-install` does a real install."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.shared import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PINS = re.findall(r"^[^#;\n]+", (ROOT / "constraints.txt").read_text(), re.M)
# It notes each call, and makes a virtual environment of copies of itself.
FAKE_PYTHON = """#!/bin/sh
echo "$*" >> calls
case "$*" in
  -c*) exit ${TOO_OLD:-0} ;;
  "-m venv"*)
    mkdir -p "$3/bin" && cp "$0" "$3/bin/python" && exit_code=${NO_VENV:-0}
    [ $exit_code = 0 ] && cp "$0" "$3/bin/pip" && cp "$0" "$3/bin/pitwall" ;;
  "-m benchmarks.fails") exit 1 ;;
esac
"""


def test_every_requirement_has_a_plain_pin_within_its_range():
    assert all(re.fullmatch(r"[a-z0-9-]+==[\w.]+", pin) for pin in PINS)
    pinned = dict(pin.split("==") for pin in PINS)
    extras = [line for extra in PROJECT["optional-dependencies"].values() for line in extra]
    for requirement in map(Requirement, [*PROJECT["dependencies"], *extras]):
        assert pinned[canonicalize_name(requirement.name)] in requirement.specifier, requirement


def test_every_library_that_the_product_imports_is_a_dependency():
    imported = set()
    for file in [*(ROOT / "pitwall").rglob("*.py"), *(ROOT / "bot").rglob("*.py")]:
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                imported.update(alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    declared = {canonicalize_name(Requirement(line).name) for line in PROJECT["dependencies"]}
    declared |= {"slack-sdk", "openai"}  # slack-bolt's other half, and ADK's `openai` extra
    providers = packages_distributions()
    libraries = imported - sys.stdlib_module_names - {"pitwall", "bot"}
    assert [
        name for name in libraries if declared.isdisjoint(map(canonicalize_name, providers[name]))
    ] == []


@pytest.fixture
def make(tmp_path):
    """Run the real Makefile with a stand-in for Python; return the outcome and Python's calls."""
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copyfile(ROOT / name, tmp_path / name)
    (tmp_path / "python").write_text(FAKE_PYTHON)
    (tmp_path / "python").chmod(0o755)

    def make(target, **environment):
        (tmp_path / "calls").write_text("")
        done = subprocess.run(
            ["make", target, "PYTHON=./python"],
            cwd=tmp_path,
            env={"PATH": os.environ["PATH"], **environment},
            capture_output=True,
            text=True,
        )
        return done, (tmp_path / "calls").read_text()

    return make


def test_make_installs_once_and_again_when_the_pins_change(make, tmp_path):
    done, calls = make("demo")
    assert done.returncode == 0 and "--constraint constraints.txt" in calls
    assert make("demo")[1] == "demo\n"
    assert ".[dev]" in make("test")[1]
    assert "pip install" not in make("test")[1] + make("demo")[1]

    later = (tmp_path / ".venv/installed-dev").stat().st_mtime + 2
    os.utime(tmp_path / "constraints.txt", (later, later))
    calls = make("test")[1]
    assert "pip install" in calls and "-m venv" not in calls


@pytest.mark.parametrize(
    ("fault", "mend"), [("TOO_OLD", "Python 3.11 or newer"), ("NO_VENV", "install python3-venv")]
)
def test_make_says_what_is_wrong_with_python_and_recovers_once_it_is_mended(make, fault, mend):
    done, calls = make("demo", **{fault: "1"})
    assert done.returncode != 0 and mend in done.stderr and "pip install" not in calls
    assert make("demo")[0].returncode == 0


def test_make_bench_runs_every_benchmark_even_after_one_fails(make, tmp_path):
    (tmp_path / "benchmarks").mkdir()
    (tmp_path / "benchmarks/helper.py").touch()
    for name in ("fails", "passes"):
        (tmp_path / f"benchmarks/{name}.py").write_text('if __name__ == "__main__":\n')
    done, calls = make("bench")
    assert sorted(re.findall(r"benchmarks\.(\w+)", calls)) == ["fails", "passes"]
    assert done.returncode != 0 and "Failed: fails\n" in done.stderr
