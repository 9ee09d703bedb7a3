"""A real `pitwall run`, as a child process."""

import asyncio
import json
import os
import re
import sys
import tempfile
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.platform import eventually
from tests.support.shared import ROOT


@dataclass
class BotProcess:
    process: asyncio.subprocess.Process
    log_file: Path

    @property
    def log(self):
        return self.log_file.read_text()

    @property
    def events(self):
        return [json.loads(line) for line in self.log.splitlines()]

    @property
    def origin(self):
        return re.search(r"Listening on (http://[\d.:]+)", self.log)[1]

    async def answering(self):
        await eventually(lambda: "is answering" in self.log or self.process.returncode, 90)
        assert self.process.returncode is None, self.log

    async def exit_code(self):
        return await asyncio.wait_for(self.process.wait(), 60)

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()


@asynccontextmanager
async def pitwall_run(home, now, environment):
    """Start it offline, with none of the caller's own settings or `.env` file."""
    inherited = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
    ours = {"PITWALL_HOME": str(home), "PITWALL_NOW": str(now), "PITWALL_OFFLINE": "1"}
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("w") as log:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot.cli", "run"),
            cwd=folder,
            env={**inherited, **ours, "PYTHONPATH": str(ROOT), "PITWALL_PORT": "0", **environment},
            stdout=log,
            stderr=log,
        )
        bot = BotProcess(process, Path(log.name))
        try:
            yield bot
        finally:
            await bot.kill()
