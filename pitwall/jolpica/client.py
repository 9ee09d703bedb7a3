"""Jolpica's API and its dump, as our values."""

import asyncio
import hashlib
import logging
from collections.abc import Callable, Mapping, Sequence
from typing import IO

import httpx
from pydantic import ValidationError

from pitwall.dump_zip import MAX_ZIP_BYTES, DumpError
from pitwall.errors import SourceUnavailable
from pitwall.f1.model import Race, RaceKey
from pitwall.jolpica import wire
from pitwall.jolpica.requests import HEADERS, Requests
from pitwall.jolpica.sheets import Calendar, DumpOffer, Sheet, Topic

log = logging.getLogger(__name__)


ENDPOINTS: Mapping[Topic, str] = {
    "qualifying": "qualifying",
    "sprint": "sprint",
    "race": "results",
    "drivers": "driverstandings",
    "constructors": "constructorstandings",
    "laps": "laps",
    "pit_stops": "pitstops",
}
_JOLPICA = "https://api.jolpi.ca/"
_PAGE_SIZE = 100
_MAX_PAGES = 80
_DOWNLOAD_SECONDS = 600
_STALL_SECONDS = 15


class JolpicaClient:
    """Each call raises `SourceUnavailable` if Jolpica cannot answer it."""

    def __init__(self, requests: Requests, origin: str) -> None:
        self._requests = requests
        self._origin = origin.rstrip("/") + "/"

    async def close(self) -> None:
        await self._requests.close()

    async def calendar(self, season: int, *, background: bool = False) -> Sequence[Race]:
        pages = await self._pages(f"{season}/races", background)
        listed = {r.round: r for page in pages for r in page.races if r.season == season}
        return Calendar(
            (listed[number].value() for number in sorted(listed) if listed[number].day),
            {number: race.circuit_id for number, race in listed.items() if not race.day},
        )

    async def sheet(self, race: Race, topic: Topic, *, background: bool = False) -> Sheet | None:
        pages = await self._pages(f"{race.season}/{race.round}/{ENDPOINTS[topic]}", background)
        if topic not in ("drivers", "constructors"):
            return next((s for s in _join(pages, topic, race) if s.race.key == race.key), None)
        tables = [t for page in pages for t in page.standings if (t.season, t.round) == race.key]
        rows = {row.who.id: row for table in tables for row in map(wire.Standing.value, table.rows)}
        return Sheet.of(race, topic, rows.values()) if rows else None

    async def season_results(
        self, season: int, topic: Topic, *, background: bool = False
    ) -> Sequence[Sheet]:
        return _join(await self._pages(f"{season}/{ENDPOINTS[topic]}", background), topic)

    async def dump_offer(self, *, background: bool = False) -> DumpOffer:
        body = await self._requests.get(
            f"{self._origin}data/dumps/download/", background=background, vital=False
        )
        try:
            return wire.DumpList.model_validate_json(body or b"").value()
        except ValidationError as error:
            raise SourceUnavailable("Jolpica lists no dump") from error

    async def download(
        self, offer: DumpOffer, file: IO[bytes], progress: Callable[[int, int], None] | None
    ) -> None:
        if offer.size > MAX_ZIP_BYTES:
            raise DumpError(f"the dump is too large: the limit is {MAX_ZIP_BYTES // 10**6} MB")
        # A mirror passes on Jolpica's list, with Jolpica's address in it.
        url = offer.url
        if url.startswith(_JOLPICA):
            url = self._origin + url.removeprefix(_JOLPICA)
        digest, done = hashlib.sha256(), 0
        try:
            async with (
                self._requests.turn(),
                asyncio.timeout(_DOWNLOAD_SECONDS),
                self._requests.http.stream(
                    "GET", url, headers=HEADERS, follow_redirects=True, timeout=_STALL_SECONDS
                ) as answer,
            ):
                if not answer.is_success:
                    raise DumpError(f"the dump's server answered HTTP {answer.status_code}")
                async for chunk in answer.aiter_bytes(1 << 18):
                    if (done := done + len(chunk)) > offer.size:
                        raise DumpError(f"the dump is larger than its listed {offer.size} bytes")
                    digest.update(chunk)
                    await asyncio.to_thread(file.write, chunk)
                    if progress:
                        progress(done, offer.size)
        except (httpx.ConnectError, httpx.InvalidURL) as error:
            raise DumpError("the dump's server cannot be reached") from error
        except (TimeoutError, httpx.TimeoutException) as error:
            raise DumpError(f"the download timed out at {done} of {offer.size} bytes") from error
        except httpx.HTTPError as error:
            raise DumpError(
                f"the download was cut short at {done} of {offer.size} bytes"
            ) from error
        if done < offer.size:
            raise DumpError(f"the download was cut short at {done} of {offer.size} bytes")
        if digest.hexdigest() != offer.sha256:
            raise DumpError("the download's SHA-256 hash is not the one that Jolpica lists")

    async def _pages(self, path: str, background: bool) -> list[wire.Page]:
        pages: list[wire.Page] = []
        offset = 0
        while not pages or offset < pages[-1].total:
            url = f"{self._origin}ergast/f1/{path}/?limit={_PAGE_SIZE}&offset={offset}"
            body = await self._requests.get(url, background=background)
            if body is None and not pages:
                break
            try:
                page = wire.Page.model_validate_json(body or b"")
            except ValidationError as error:
                log.warning("Cannot read %s: %s", path, error.errors(include_input=False)[0])
                raise SourceUnavailable("Jolpica's answer could not be read") from error
            # Pages are cached apart, so they can come from before and after an update.
            if page.offset != offset or page.total != (pages or [page])[0].total:
                raise SourceUnavailable("Jolpica's pages do not fit together")
            if page.total > page.limit * _MAX_PAGES:
                raise SourceUnavailable("Jolpica's answer has too many pages")
            pages.append(page)
            offset += page.limit  # the API's own, which may be lower than what was asked for
        return pages


def _join(pages: Sequence[wire.Page], topic: Topic, asked: Race | None = None) -> list[Sheet]:
    races: dict[RaceKey, tuple[Race, list[object]]] = {}
    for part in (part for page in pages for part in page.races):
        key = part.season, part.round
        if race := part.value() if part.day else asked if asked and asked.key == key else None:
            rows = races.setdefault(key, (race, []))[1]
            rows.extend(part.rows(topic, after=len(rows)))
    return [Sheet.of(race, topic, dict.fromkeys(rows)) for race, rows in races.values() if rows]
