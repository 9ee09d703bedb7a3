"""Read what the subjects' folders hold. Nothing outside them knows a subject by name."""

import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

SUBJECTS = Path(__file__).parent / "subjects"


@cache
def subject_folders() -> tuple[Path, ...]:
    return tuple(SUBJECTS / name for name in read_toml(SUBJECTS / "registry.toml")["subjects"])


def shared_word_files() -> list[Path]:
    """Return the words that the subjects share: a file for each language, named by its code."""
    return sorted(path for path in SUBJECTS.glob("*.toml") if path.stem != "registry")


def subject_modules(part: str) -> list[ModuleType]:
    """Import one file, such as `rule`, of each subject that has it."""
    return [
        import_module(f"pitwall.subjects.{path.parent.name}.{part}")
        for path in subject_files(f"{part}.py")
    ]


def subject_files(name: str) -> list[Path]:
    if missing := [folder.name for folder in subject_folders() if not folder.is_dir()]:
        raise ImportError(f"registry.toml lists {', '.join(missing)}, which has no folder")
    return [folder / name for folder in subject_folders() if (folder / name).exists()]


@cache
def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))
