"""Asking Jolpica politely: within both its limits, and not at all while it is failing."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

import httpx
from aiolimiter import AsyncLimiter
from tenacity import AsyncRetrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from pitwall import user_agent
from pitwall.clock import Clock
from pitwall.errors import SourceUnavailable
from pitwall.jolpica.allowance import BACKGROUND_LIMIT, HOURLY_LIMIT, Allowance, NotAsked
from pitwall.shared_tasks import SharedTasks

HEADERS = user_agent.HEADERS
TIMEOUT_SECONDS = 5.0
PER_SECOND = 4
SPACING_SECONDS = 1 / PER_SECOND
_ATTEMPTS = 3
_WARY_LIMIT = 200
_FIRST_REST, _LONGEST_REST = timedelta(seconds=30), timedelta(minutes=15)
_MAX_ANSWER_BYTES = 5_000_000


class _Outage(SourceUnavailable):
    """A failure that other requests would meet too."""


class _Passing(_Outage):
    """An outage that may be over in a moment."""


class Pace:
    """Hold requests to four a second as Jolpica counts them: on arrival, in a sliding second."""

    def __init__(self) -> None:
        # Evenly spaced: a bucket that held four would let eight through in its first second.
        self._bucket = AsyncLimiter(1, SPACING_SECONDS)
        # A request can arrive at any time before its answer, so it counts until a second after.
        self._counted = asyncio.Semaphore(PER_SECOND)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        await self._counted.acquire()
        try:
            async with self._bucket:
                yield
        finally:
            asyncio.get_running_loop().call_later(1, self._counted.release)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


class Requests:
    def __init__(
        self,
        http: httpx.AsyncClient,
        clock: Clock,
        allowance: Allowance,
        pace: Pace | None = None,
        hourly_limit: int = HOURLY_LIMIT,
    ) -> None:
        self._hourly_limit = hourly_limit
        self._throttled: deque[datetime] = deque(maxlen=_ATTEMPTS)
        self._one_by_one = asyncio.Lock()
        self.http = http
        self._clock = clock
        self._allowance = allowance
        self._pace = pace or Pace()
        self._in_flight = SharedTasks()
        self._failure: tuple[datetime, timedelta, str] | None = None

    async def get(self, url: str, *, background: bool = False, vital: bool = True) -> bytes | None:
        """Return the body, or None for a 404. Identical requests in flight are shared.

        An outage stops all requests for a while, unless this one is not `vital`: the API may be
        up while the dumps are down.
        """
        return await self._in_flight.get(url, lambda: self._get(url, background, vital))

    @asynccontextmanager
    async def turn(self, *, background: bool = False) -> AsyncIterator[None]:
        """Wait until one more request may be sent."""
        self._refuse_while_resting()
        limit = min(self._hourly_limit, _WARY_LIMIT) if self._is_wary() else self._hourly_limit
        limit = limit * BACKGROUND_LIMIT // HOURLY_LIMIT if background else limit
        if not await self._allowance.take(self._clock.now(), limit):
            raise NotAsked("this hour's allowance of requests is used up")
        if self._is_wary():
            async with self._one_by_one:
                await self._pace.sleep(1)
        async with self._pace.turn():
            self._refuse_while_resting()
            yield

    async def close(self) -> None:
        await self._in_flight.close()
        await self.http.aclose()

    async def _get(self, url: str, background: bool, vital: bool) -> bytes | None:
        retrying = AsyncRetrying(
            retry=retry_if_exception_type(_Passing),
            # A 429 carries no Retry-After. The two waits outlast the limit's one-second window.
            wait=wait_exponential(multiplier=0.5),
            stop=stop_after_attempt(1 if self._failure else _ATTEMPTS),
            sleep=self._pace.sleep,
            reraise=True,
        )
        try:
            body: bytes | None = await retrying(self._attempt, url, background)
        except _Outage as error:
            if vital and not self._is_resting():
                rest = min(self._failure[1] * 2, _LONGEST_REST) if self._failure else _FIRST_REST
                self._failure = self._clock.now(), rest, error.reason
            raise SourceUnavailable(error.reason) from error
        self._failure = None
        return body

    async def _attempt(self, url: str, background: bool) -> bytes | None:
        try:
            async with self.turn(background=background), asyncio.timeout(TIMEOUT_SECONDS):
                return await self._send(url)
        except (TimeoutError, httpx.TimeoutException) as error:
            raise _Outage("Jolpica did not answer in time") from error
        except (httpx.ConnectError, httpx.InvalidURL) as error:
            raise _Outage("Jolpica cannot be reached") from error
        except httpx.HTTPError as error:
            raise _Passing("the connection to Jolpica broke") from error

    async def _send(self, url: str) -> bytes | None:
        headers = HEADERS | {"Accept": "application/json"}
        async with self.http.stream("GET", url, headers=headers, follow_redirects=True) as answer:
            status = answer.status_code
            if status == httpx.codes.NOT_FOUND:
                return None
            if status == httpx.codes.TOO_MANY_REQUESTS:
                self._throttled.append(self._clock.now())
                raise _Passing("Jolpica is throttling requests (HTTP 429)")
            if answer.is_server_error:
                raise _Passing(f"Jolpica is down (HTTP {status})")
            if not answer.is_success:
                raise SourceUnavailable(f"Jolpica refused the request (HTTP {status})")
            body = bytearray()
            async for chunk in answer.aiter_bytes():
                body += chunk
                if len(body) > _MAX_ANSWER_BYTES:
                    raise SourceUnavailable("Jolpica's answer is too large")
            return bytes(body)

    def _is_wary(self) -> bool:
        """After three 429s in an hour, its limits are lower than we think."""
        seen = self._throttled
        return len(seen) == _ATTEMPTS and abs(self._clock.now() - seen[0]) < timedelta(hours=1)

    def _is_resting(self) -> bool:
        failure = self._failure
        return failure is not None and abs(self._clock.now() - failure[0]) < failure[1]

    def _refuse_while_resting(self) -> None:
        if self._failure and self._is_resting():
            raise NotAsked(self._failure[2])
