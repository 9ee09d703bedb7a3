"""F1DB's releases and track outlines, from GitHub or a mirror of its paths."""

import asyncio
import hashlib
import io
import re
from collections.abc import Callable

import httpx

from pitwall.dump_zip import DumpError
from pitwall.errors import SourceUnavailable
from pitwall.user_agent import HEADERS

ASSET = "f1db-csv.zip"
MAX_RELEASE_BYTES = 50_000_000
_MAX_TEXT_BYTES = 200_000
_STALL_SECONDS, _DOWNLOAD_SECONDS, _OUTLINE_SECONDS = 15, 300, 5
_TAG = re.compile(r"/releases/download/([\w.-]{1,40})/", re.ASCII)

Progress = Callable[[int, int], None]


class F1dbClient:
    def __init__(self, http: httpx.AsyncClient, origin: str) -> None:
        self._http = http
        self._repository = f"{origin.rstrip('/')}/f1db/f1db"

    async def close(self) -> None:
        await self._http.aclose()

    async def latest_tag(self) -> str:
        """Read it from the first redirect, as the zip names none. Raise `SourceUnavailable`."""
        url = f"{self._repository}/releases/latest/download/{ASSET}"
        try:
            async with self._http.stream(
                "GET", url, headers=HEADERS, timeout=_STALL_SECONDS
            ) as answer:
                tag = _TAG.search(answer.headers.get("location", ""))
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise SourceUnavailable("F1DB's server cannot be reached") from error
        if not (answer.is_redirect and tag):
            raise SourceUnavailable(f"F1DB's server names no release (HTTP {answer.status_code})")
        return tag[1]

    async def download(self, tag: str, progress: Progress | None = None) -> io.BytesIO:
        """Return a release's zip if it matches its checksum, or raise `DumpError`."""
        folder = f"releases/download/{tag}"
        listing = await self._get(f"{folder}/checksums_sha256.txt", _MAX_TEXT_BYTES)
        listed = re.search(rb"(?m)^(\w{64})\s+\*?%b\s*$" % re.escape(ASSET).encode(), listing)
        if listed is None:
            raise DumpError(f"the release's checksums do not list {ASSET}")
        body = await self._get(f"{folder}/{ASSET}", MAX_RELEASE_BYTES, progress=progress)
        digest = await asyncio.to_thread(hashlib.sha256, body)
        if digest.hexdigest().encode() != listed[1].lower():
            raise DumpError("the download's SHA-256 checksum is not the one that F1DB lists")
        return io.BytesIO(body)

    async def outline(self, tag: str | None, layout: str) -> bytes:
        """Return a layout's SVG, or raise `DumpError`."""
        path = f"raw/{tag or 'main'}/src/assets/circuits/white/{layout}.svg"
        return await self._get(path, _MAX_TEXT_BYTES, _OUTLINE_SECONDS)

    async def _get(
        self,
        path: str,
        limit: int,
        seconds: float = _DOWNLOAD_SECONDS,
        progress: Progress | None = None,
    ) -> bytes:
        name, body = path.rpartition("/")[2], bytearray()
        try:
            async with (
                asyncio.timeout(seconds),
                self._http.stream(
                    "GET",
                    f"{self._repository}/{path}",
                    headers=HEADERS,
                    follow_redirects=True,
                    timeout=_STALL_SECONDS,
                ) as answer,
            ):
                if not answer.is_success:
                    raise DumpError(f"F1DB's server answered HTTP {answer.status_code} for {name}")
                size = int(answer.headers.get("content-length", 0))
                async for chunk in answer.aiter_bytes():
                    body += chunk
                    if max(size, len(body)) > limit:
                        raise DumpError(f"{name} is too large: the limit is {limit / 1e6:g} MB")
                    if progress and size:
                        progress(min(len(body), size), size)
        except (httpx.ConnectError, httpx.InvalidURL) as error:
            raise DumpError("F1DB's server cannot be reached") from error
        except (TimeoutError, httpx.TimeoutException) as error:
            raise DumpError(f"the download of {name} timed out at {len(body)} bytes") from error
        except httpx.HTTPError as error:
            raise DumpError(f"the download of {name} was cut short at {len(body)} bytes") from error
        return bytes(body)
