"""List the public names of a checkout, with the arguments of each.

    cd CHECKOUT && python PATH/TO/surface.py > names.txt

A line is `module:name`, and for a function, class or method also its parameters. `name=` has a
default.
"""

import ast
import dataclasses
import inspect
import sys
from importlib import import_module
from pathlib import Path

from pydantic import BaseModel


def parameters(thing):
    """Return the parameters as words, with `/` and `*` as in a signature."""
    if BaseModel in getattr(thing, "__mro__", ()):  # Its signature is set only once it is used.
        fields = thing.model_fields.items()
        return ["*", *(name + "=" * (not field.is_required()) for name, field in fields)]
    plain = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in inspect.signature(thing).parameters.values()
    ]
    return str(inspect.Signature(plain))[1:-1].replace("=0", "=").replace(",", "").split()


def _defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                names = (each for each in ast.walk(target) if isinstance(each, ast.Name))
                yield from ((each.id, node) for each in names)


def _lines(prefix, owner, body):
    has_fields = dataclasses.is_dataclass(owner) or BaseModel in getattr(owner, "__mro__", ())
    for name, node in _defined(body):
        if name.startswith("_") or not (hasattr(owner, name) or has_fields):
            continue
        thing = getattr(owner, name, None)
        words = []
        if callable(thing) and not isinstance(node, ast.Assign | ast.AnnAssign):
            try:
                words = ["(", *parameters(thing), ")"]
            except ValueError:  # an exception with no __init__ of its own
                words = []
        yield " ".join([f"{prefix}{name}", *words])
        if isinstance(node, ast.ClassDef):
            yield from _lines(f"{prefix}{name}.", thing, node.body)


def main():
    sys.path.insert(0, "")
    for path in sorted([*Path("bot").rglob("*.py"), *Path("pitwall").rglob("*.py")]):
        name = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        if not name.endswith((".__main__", ".migrations.env")):  # scripts
            module = import_module(name)
            print(f"{name}:")
            for line in _lines(f"{name}:", module, ast.parse(path.read_text("utf-8")).body):
                print(line)
            for exported in getattr(module, "__all__", ()):
                print(f"{name}:{exported}")


if __name__ == "__main__":
    main()
