"""Every public name of commit 6650f75 imports from its old path and takes its old arguments."""

import dataclasses
import inspect
from importlib import import_module
from pathlib import Path

from tests.released.surface import parameters

RELEASED = (Path(__file__).parent / "6650f75.txt").read_text("utf-8").splitlines()


def fault(line):
    where, *old = line.split()
    module, _, path = where.partition(":")
    try:
        thing = import_module(module)
        for name in filter(None, path.split(".")):
            thing = None if name in fields(thing) else getattr(thing, name)
    except (ImportError, AttributeError) as error:
        return f"{where}: {error}"
    if old and not takes(thing, old[1:-1]):
        return f"{where}: took {old[1:-1]}, takes {parameters(thing)}"
    return None


def fields(owner):
    if dataclasses.is_dataclass(owner):
        return {field.name for field in dataclasses.fields(owner)}
    return getattr(owner, "model_fields", ())


def takes(function, old):
    """Tell whether the shortest and the longest old call, by position and by name, still bind."""
    if hasattr(function, "model_fields"):
        new = parameters(function)
        needed = {word for word in new if not word.endswith("=")}
        return needed <= {*old} and {w.rstrip("=") for w in old} <= {w.rstrip("=") for w in new}
    signature = inspect.signature(function)
    if not {word for word in old if word.startswith("*") and word != "*"} <= {
        *parameters(function)
    }:
        return False
    star = next((i for i, word in enumerate(old) if word.startswith("*")), len(old))
    slash = old.index("/") if "/" in old else 0
    for wanted in (lambda word: not word.endswith("="), lambda word: True):
        kept = [(i, w.rstrip("=")) for i, w in enumerate(old) if w[0] not in "*/" and wanted(w)]
        for cut in (slash, star):
            by_name = {name: name for i, name in kept if i >= cut}
            try:
                bound = signature.bind(*(name for i, name in kept if i < cut), **by_name)
            except TypeError:
                return False
            if any(bound.arguments.get(name, name) != name for _, name in kept):
                return False
    return True


def test_every_released_name_is_still_there():
    assert [*filter(None, map(fault, RELEASED))] == []


def test_the_check_sees_a_lost_name_and_a_changed_signature():
    assert fault("pitwall.gone:")
    assert fault("pitwall.clock:Clock.gone")
    assert fault("pitwall.f1.records:age ( day born )")
    assert fault("pitwall.f1.records:age ( born day= )")
    assert fault("pitwall.f1.records:age ( born day today= )")
    assert not fault("pitwall.f1.records:age ( born day )")
