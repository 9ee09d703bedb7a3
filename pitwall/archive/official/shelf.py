"""The files that hold F1DB's release and outlines. Each is replaced whole, or not at all."""

import gzip
import json
import logging
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from pitwall.archive.files import replace_file
from pitwall.dump_zip import DumpError

log = logging.getLogger(__name__)

RELEASE_FILE = "f1db.gz"
OUTLINES_FOLDER = "outlines"
_VERSION = 1


@dataclass(frozen=True, eq=False)
class Release:
    tag: str | None
    """None if it was imported from a file, which names none."""
    digest: str
    imported: datetime
    sheets: Mapping[str, str]

    def sheet(self, name: str) -> Any:
        return json.loads(self.sheets.get(name, "[]"))


class Shelf:
    """Everything but `stamp` and `is_damaged` belongs off the event loop."""

    def __init__(self, home: Path) -> None:
        self.path = home / RELEASE_FILE
        self._outlines = home / OUTLINES_FOLDER
        self._loaded: tuple[object, Release | None] = None, None

    def stamp(self) -> object:
        """Return a token that differs once any process has replaced the release."""
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns

    @property
    def is_damaged(self) -> bool:
        stamp, release = self._loaded
        return release is None and stamp is not None and stamp == self.stamp()

    def release(self) -> Release | None:
        """Return what is held. A damaged file counts as none, and so is downloaded again."""
        if (stamp := self.stamp()) != self._loaded[0]:
            self._loaded = stamp, self._read() if stamp else None
        return self._loaded[1]

    def store(self, release: Release) -> None:
        header = [_VERSION, release.tag, release.digest, release.imported.isoformat()]
        lines = [json.dumps(header), *(f"{name}\t{body}" for name, body in release.sheets.items())]
        _replace(self.path, gzip.compress("\n".join(lines).encode(), compresslevel=1))

    def outline(self, layout: str) -> str | None:
        try:
            path = self._outline_file(layout).read_bytes()
        except OSError:
            return None
        if re.fullmatch(rb"[\w\s,.+-]+", path):
            return path.decode("ascii")
        log.warning("The outline of %s is damaged, and will be fetched again", layout)
        return None

    def store_outline(self, layout: str, path: str) -> None:
        _replace(self._outline_file(layout), path.encode("ascii"))

    def outlines_held(self) -> int:
        return len([*self._outlines.glob("*.path")])

    def _outline_file(self, layout: str) -> Path:
        return self._outlines / f"{re.sub('[^a-z0-9-]', '_', layout)}.path"

    def _read(self) -> Release | None:
        try:
            header, *lines = gzip.decompress(self.path.read_bytes()).decode().split("\n")
            version, tag, digest, imported = json.loads(header)
        except (OSError, EOFError, zlib.error, ValueError) as error:
            log.warning("Cannot read %s (%s); going on without F1DB", self.path, error)
            return None
        if version != _VERSION:
            log.warning("%s is of another version; going on without F1DB", self.path)
            return None
        sheets = dict(line.split("\t", 1) for line in lines)
        return Release(tag, digest, datetime.fromisoformat(imported), sheets)


def _replace(path: Path, body: bytes) -> None:
    try:
        replace_file(path, body)
    except OSError as error:
        raise DumpError(f"cannot write {path}: {error.strerror}") from error
