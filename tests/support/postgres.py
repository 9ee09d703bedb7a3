"""A throwaway PostgreSQL cluster on loopback, run from the server's own binaries."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

from tests.support.shared import unavailable

PASSWORD = "box-box-b0x"
# PostgreSQL refuses to run as root.
_USER = "postgres" if os.geteuid() == 0 else None


class Postgres:
    def __init__(self, binaries, folder):
        self._binaries = binaries
        self._folder = folder
        self.port = free_port()
        (folder / "password").write_text(PASSWORD)
        options = ["--auth=password", "--pwfile=password", "--no-sync", "--no-locale", "-E", "UTF8"]
        self._run("initdb", "-D", "data", "-U", "pitwall", *options)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync=off -c shared_buffers=16MB"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "-D", "data", "-m", mode)

    def new_database(self):
        """Create an empty database and return its URL."""
        name = f"test_{uuid.uuid4().hex}"
        server = f"postgresql://pitwall:{PASSWORD}@127.0.0.1:{self.port}"
        # Without the checkpoint, a test's crash recovery would build every database again.
        self._run("psql", "-c", f"CREATE DATABASE {name}", "-c", "CHECKPOINT", f"{server}/postgres")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._binaries / program, *arguments],
            cwd=self._folder,
            user=_USER,
            env={"PATH": os.defpath, "LC_ALL": "C"},
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def postgres_cluster():
    on_path = [Path(found).resolve() for found in [shutil.which("initdb")] if found]
    installed = [*on_path, *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    if not installed:
        unavailable("PostgreSQL's server binaries")
    # Not pytest's folder, which the server's user may not enter.
    with tempfile.TemporaryDirectory(prefix="pitwall-postgres-") as folder:
        if _USER:
            shutil.chown(folder, _USER)
        cluster = Postgres(installed[-1].parent, Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop("immediate")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
