"""Use an installed Pit Wall. Standard input lists the files that it must have brought along."""

import asyncio
import json
import os
import pkgutil
import subprocess
import sys
import sysconfig
from importlib import import_module
from pathlib import Path

from bot.settings import BotSettings
from bot.store import open_store
from pitwall.archive.invented import INVENTED_NOW

SITE = Path(sysconfig.get_path("purelib"))


def main() -> None:
    files = sys.stdin.read().splitlines()
    missing = [file for file in files if not (SITE / file).is_file()]
    assert files and not missing, f"not installed: {missing}"
    import_everything()

    demo = pitwall("demo")
    assert "invented season" in demo, demo

    os.environ["PITWALL_HOME"] = str(BotSettings.load().home / "demo")
    os.environ["PITWALL_NOW"] = str(INVENTED_NOW)
    for question in ("who won the last race?", "quem ganhou a última corrida?"):
        answer = json.loads(pitwall("ask", question, "--json"))
        assert answer["tools"][0]["result"]["results"], answer

    asyncio.run(migrate())
    report = pitwall("doctor")
    assert "is up to date" in report, report


def import_everything() -> None:
    """Find any dependency that only the development install brings."""
    for package in ("pitwall", "bot"):
        for module in pkgutil.walk_packages([str(SITE / package)], f"{package}."):
            if not module.name.endswith((".__main__", ".migrations.env")):  # scripts
                assert Path(import_module(module.name).__file__).is_relative_to(SITE)


async def migrate() -> None:
    async with open_store(BotSettings.load()):
        pass


def pitwall(*arguments: str) -> str:
    done = subprocess.run(["pitwall", *arguments], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


if __name__ == "__main__":
    main()
