"""OpenF1's REST API: within both its limits, and not at all while it is failing or locked."""

import asyncio
import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

import httpx
from aiolimiter import AsyncLimiter
from pydantic import BaseModel, Field, SecretStr, ValidationError

from pitwall.clock import Clock
from pitwall.f1.track.rows import Row
from pitwall.f1.track.trace import Sample
from pitwall.jolpica.allowance import Allowance
from pitwall.openf1 import limits, wire
from pitwall.openf1.errors import AccountRefused, Locked, Unavailable
from pitwall.user_agent import HEADERS

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 20.0
FIRST_REST, _LONGEST_REST = timedelta(seconds=30), timedelta(minutes=15)
_LONGEST_PRESSING_REST = timedelta(minutes=1)
_MAX_ANSWER_BYTES = 20_000_000
_RENEW_AT = 0.9
"""The share of a token's life after which it is replaced."""
_AFTER_A_429 = (1, 3)
"""Seconds to wait before each further try. Another program at this address may be asking too."""


@dataclass(frozen=True)
class Token:
    secret: str = field(repr=False)
    renew: datetime


class _Grant(BaseModel):
    access_token: str = Field(pattern="^[!-~]+$")
    expires_in: int = Field(gt=0, le=10**9)


class OpenF1Client:
    """Each call raises `Unavailable` if OpenF1 cannot answer it."""

    def __init__(
        self,
        http: httpx.AsyncClient,
        origin: str,
        clock: Clock,
        allowance: Allowance,
        account: tuple[str, SecretStr] | None = None,
    ) -> None:
        self._http = http
        self._origin = origin.rstrip("/")
        self._clock = clock
        self._allowance = allowance
        self._account = account
        self._pace = AsyncLimiter(1, limits.SPACING_SECONDS)
        self._token: Token | None = None
        self._signing_in = asyncio.Lock()
        self._shut_out: datetime | None = None
        self._failure: tuple[datetime, timedelta, Unavailable] | None = None

    async def close(self) -> None:
        await self._http.aclose()

    async def sessions(self, year: int, *, background: bool = False) -> list[wire.Listed]:
        items = await self._get(f"sessions?year={year}", background)
        return [*filter(None, (one.value() for one in wire.read(wire.Session, items, "sessions")))]

    async def rows(
        self, topic: str, key: int, *, since: datetime | None = None, background: bool = False
    ) -> list[Row]:
        after = f"&date>{since:%Y-%m-%dT%H:%M:%S}" if since else ""
        items = await self._get(f"{topic}?session_key={key}{after}", background)
        read = await asyncio.to_thread(wire.read, wire.TOPICS[topic], items, topic)
        return [one.value() for one in read if one.session_key in (None, key)]

    async def speeds(self, key: int, car: int, start: datetime, end: datetime) -> list[Sample]:
        within = (
            f"date>{start:%Y-%m-%dT%H:%M:%S}&date<{end + timedelta(seconds=1):%Y-%m-%dT%H:%M:%S}"
        )
        items = await self._get(f"car_data?session_key={key}&driver_number={car}&{within}", False)
        read = await asyncio.to_thread(wire.read, wire.Sample, items, "car_data")
        return [(one.date, one.speed) for one in read if start <= one.date <= end]

    async def token(self, refused: Token | None = None) -> Token:
        """Return the account's token: a new one if it is near its end, or is `refused`."""
        assert self._account
        async with self._signing_in:
            if (
                self._token is None
                or self._token is refused
                or self._token.renew <= self._clock.now()
            ):
                self._token = await self._sign_in(*self._account)
            return self._token

    async def _sign_in(self, username: str, password: SecretStr) -> Token:
        asked, form = self._clock.now(), {"username": username}
        await self._turn(background=False)
        status, body = await self._send(
            "POST", "token", data=form | {"password": password.get_secret_value()}
        )
        if status in (400, 401, 403, 422):
            raise AccountRefused
        try:
            grant = _Grant.model_validate_json(body)
        except ValidationError:  # Its text would hold the token.
            raise Unavailable(f"OpenF1 gave no token (HTTP {status})") from None
        return Token(grant.access_token, asked + timedelta(seconds=grant.expires_in * _RENEW_AT))

    async def _get(self, query: str, background: bool) -> list[Any]:
        with self._resting_after_a_failure():
            status, body = await self._answer(f"v1/{query}", background)
            if status == httpx.codes.NOT_FOUND:
                return []
            if status == httpx.codes.UNAUTHORIZED and b"session in progress" in body.lower():
                raise Locked
            if status != httpx.codes.OK:
                raise Unavailable(f"OpenF1 answered HTTP {status}")
            try:
                items = await asyncio.to_thread(json.loads, body)
            except (ValueError, RecursionError):
                items = None
            if not isinstance(items, list):
                raise Unavailable("OpenF1's answer could not be read")
            return items

    async def _answer(self, path: str, background: bool) -> tuple[int, bytes]:
        token = await self._token_if_any()
        waits, is_renewed = [*_AFTER_A_429], False
        while True:
            await self._turn(background)
            bearer = {"Authorization": f"Bearer {token.secret}"} if token else {}
            status, body = await self._send("GET", path, bearer)
            if status == httpx.codes.UNAUTHORIZED and token and not is_renewed:
                token, is_renewed = await self._token_if_any(token), True
            elif status == httpx.codes.TOO_MANY_REQUESTS and waits:
                await asyncio.sleep(waits.pop(0))
            else:
                return status, body

    async def _token_if_any(self, refused: Token | None = None) -> Token | None:
        """History is free, so an account that has lapsed must not cost it."""
        now = self._clock.now()
        if self._account is None or (self._shut_out and now - self._shut_out < _LONGEST_REST):
            return None
        try:
            return await self.token(refused)
        except AccountRefused as error:
            log.warning("%s; going on without the account", error.reason)
            self._shut_out = now
            return None

    async def _turn(self, background: bool) -> None:
        limit = limits.IN_THE_BACKGROUND if background else limits.PER_MINUTE
        await self._pace.acquire()
        # OpenF1 counts in real time, whatever our clock has been set to.
        while not await self._allowance.take(datetime.now(UTC), limit):  # noqa: ASYNC110
            await asyncio.sleep(limits.SPACING_SECONDS / 2)

    async def _send(
        self,
        method: str,
        path: str,
        headers: dict[str, str] | None = None,
        data: dict[str, str] | None = None,
    ) -> tuple[int, bytes]:
        url, body = f"{self._origin}/{path}", bytearray()
        try:
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                self._http.stream(
                    method, url, headers=HEADERS | (headers or {}), data=data, timeout=None
                ) as answer,
            ):
                async for chunk in answer.aiter_bytes():
                    body += chunk
                    if len(body) > _MAX_ANSWER_BYTES:
                        raise Unavailable("OpenF1's answer is too large")
        except TimeoutError:
            raise Unavailable("OpenF1 did not answer in time") from None
        except (httpx.HTTPError, httpx.InvalidURL):
            raise Unavailable("OpenF1 cannot be reached") from None
        return answer.status_code, bytes(body)

    @contextmanager
    def _resting_after_a_failure(self) -> Iterator[None]:
        last = self._failure
        if last and abs(self._clock.now() - last[0]) < last[1]:
            raise Locked if isinstance(last[2], Locked) else Unavailable(last[2].reason)
        try:
            yield
        except Unavailable as error:
            # In a race every second counts, and a lock can lift at any moment.
            is_pressing = isinstance(error, Locked) or self._account
            longest = _LONGEST_PRESSING_REST if is_pressing else _LONGEST_REST
            rest = min(last[1] * 2, longest) if last else FIRST_REST
            self._failure = self._clock.now(), rest, error
            raise
        self._failure = None
