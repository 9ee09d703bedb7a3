"""Let anyone who can read and write files play Gemini's part: `python -m evals.stand_in FOLDER`.

It prints the variables that point Pit Wall at it. The instruction and the declarations go to
FOLDER/told.json, and each request's contents to FOLDER/N.request.json. The answer is read from
FOLDER/N.reply.json: a list of calls, each `{"name": ..., "args": {...}}`, or a string of prose.
"""

import json
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import click

from tests.support.gemini import GeminiServer, call, say, together


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    folder.mkdir(parents=True)
    numbers = count(1)

    def rule(request: Any) -> Any:
        number, told = next(numbers), {"instruction": request.instruction, **request.body}
        _write(folder / f"{number}.request.json", told.pop("contents"))
        _write(folder / "told.json", {name: told[name] for name in ("instruction", "tools")})
        while True:
            with suppress(FileNotFoundError, json.JSONDecodeError):
                reply = json.loads((folder / f"{number}.reply.json").read_bytes())
                break
            time.sleep(0.5)
        if isinstance(reply, str):
            return say(reply)
        return together(*(call(made["name"], **made["args"]) for made in reply))

    with GeminiServer(rule=rule, keep=False) as server, suppress(KeyboardInterrupt):
        for name, value in {**server.environment, "PITWALL_MODEL_TIMEOUT": "3600"}.items():
            click.echo(f"export {name}={value}")
        while True:
            time.sleep(60)


def _write(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False), "utf-8")


if __name__ == "__main__":
    main()
