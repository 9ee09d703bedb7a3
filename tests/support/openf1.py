"""An OpenF1 on loopback, with its documented limits, lock and tokens, and sessions to serve."""

import asyncio
import gzip
import json
import operator
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch
from urllib.parse import parse_qs, unquote, urlsplit

from pitwall.core import open_core
from pitwall.f1.track.rows import Recording, key_of
from pitwall.f1.track.timesheet import best_laps
from pitwall.openf1 import limits, wire
from pitwall.settings import Settings
from tests.support.clock import ManualClock
from tests.support.shared import shared

USERNAME, PASSWORD = "fan@example.org", "paid-up-p4ss"
NAMES = {
    "race": "Race",
    "sprint": "Sprint",
    "qualifying": "Qualifying",
    "sprint_qualifying": "Sprint Qualifying",
    "practice_1": "Practice 1",
    "practice_2": "Practice 2",
}
WHOLE_RACES = [
    *("2023/22_race", "2024/01_race", "2024/10_race", "2024/13_race"),
    *("2024/21_race", "2024/22_race", "2024/24_race", "2025/02_race"),
]
_COMPARE = {">": operator.gt, "<": operator.lt, "=": operator.eq}


@cache
def recorded(folder):
    """Return a real session's rows by endpoint."""
    tables = {}
    for path in sorted(shared(f"f1/openf1/{folder}").iterdir()):
        topic = re.sub(r"_\d+$", "", path.name.removesuffix(".json.gz"))
        tables.setdefault(topic, []).extend(json.loads(gzip.decompress(path.read_bytes())))
    # Canada 2026 is a fragment with no dates.
    dates = sorted(
        row["date"] for row in tables.get("race_control", ()) if "LIGHT" in row["message"]
    )
    start = datetime.fromisoformat((dates or ["2026-05-24T19:20:00+00:00"])[0])
    start += timedelta(minutes=40 * folder.endswith("race"))
    own = listing(tables["drivers"][0]["session_key"], NAMES[folder[8:]], start.replace(second=0))
    return {"sessions": [own], **tables}


def every_recording():
    root = shared("f1/openf1")
    return sorted(str(path.relative_to(root)) for path in root.glob("*/*") if path.is_dir())


def listing(key, name, start):
    return {
        "session_key": key,
        "session_name": name,
        "date_start": start.isoformat(),
        "year": start.year,
    }


def timeline(tables):
    """Return (instant, topic, row) as the feed would send them. A lap comes again once timed."""
    starts = {
        (lap["driver_number"], lap["lap_number"]): datetime.fromisoformat(lap["date_start"])
        for lap in tables["laps"]
        if lap["date_start"]
    }
    first = datetime.fromisoformat(tables["sessions"][0]["date_start"]) - timedelta(minutes=30)
    sent = [(first, "drivers", row) for row in tables["drivers"]]
    for row in tables["stints"]:
        at = starts.get((row["driver_number"], row["lap_start"]), first)
        sent.append((first if row["stint_number"] == 1 else at, "stints", row))
    for row in tables["laps"]:
        at = starts.get((row["driver_number"], row["lap_number"]), first)
        sent.append((at, "laps", row | {"lap_duration": None}))
        if row["lap_duration"]:
            sent.append((at + timedelta(seconds=row["lap_duration"]), "laps", row))
    for topic in ("race_control", "position", "pit", "weather", "intervals"):
        sent += [(datetime.fromisoformat(r["date"]), topic, r) for r in tables.get(topic, ())]
    return sorted(sent, key=lambda each: each[0])


class FakeOpenF1:
    def __init__(self, clock=None, limits=None):
        """`limits` is (seconds, requests) pairs; OpenF1's own are (1, 3) and (60, 30)."""
        self.clock = clock
        self.limits = limits or ()
        self.sessions = {}
        self.requests = []
        self.throttled = 0
        self.locked = False
        self.status = None
        """What to answer everything with, when it is down."""
        self.broken = ()
        """The topics that answer 500."""
        self.tokens = {}
        """Each with the instant at which it expires."""
        self.token_seconds = 3600
        self.on_token = lambda token: None
        self._arrivals = []
        self._lock = threading.Lock()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.openf1 = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def serve(self, *sessions):
        for tables in sessions:
            self.sessions[tables["sessions"][0]["session_key"]] = tables

    def answer(self, path, authorization):
        if not path.startswith("/v1/"):
            return 404, ""  # It stands in for the other sources too.
        self.requests.append(path)
        if refusal := self._refusal():
            return refusal
        expires = self.tokens.get(authorization.removeprefix("Bearer "))
        if authorization and not (expires and self.clock.now() < expires):
            return 401, {"detail": "Invalid token"}
        if self.locked and not authorization:
            return 401, {"detail": "Live F1 session in progress. Global API access is restricted."}
        where = urlsplit(path)
        topic, tests = where.path.removeprefix("/v1/"), unquote(where.query).split("&")
        if topic in self.broken:
            return 500, ""
        filters = [re.fullmatch(r"(\w+)([<>=])(.+)", test).groups() for test in tests]
        rows = [
            row
            for key, tables in [*self.sessions.items()]
            if topic == "sessions" or ("session_key", "=", str(key)) in filters
            for row in tables.get(topic, ())
            if all(_passes(row, *one) for one in filters if one[0] != "session_key")
        ]
        return (200, rows) if rows else (404, {"detail": "No results found."})

    def sign_in(self, form):
        self.requests.append("/token")
        if refusal := self._refusal():
            return refusal
        if (form.get("username"), form.get("password")) != ([USERNAME], [PASSWORD]):
            return 401, {"detail": "Incorrect username or password"}
        token = f"t0ken-{self.requests.count('/token')}"
        self.tokens[token] = self.clock.now() + timedelta(seconds=self.token_seconds)
        self.on_token(token)
        return 200, {"access_token": token, "expires_in": str(self.token_seconds)}

    def _refusal(self):
        with self._lock:
            now = time.monotonic()
            self._arrivals.append(now)
            for seconds, most in self.limits:
                if sum(now - at < seconds for at in self._arrivals) > most:
                    self.throttled += 1
                    return 429, {"detail": "Rate limit exceeded"}
        return (self.status, "<html>Internal Server Error</html>") if self.status else None


def _passes(row, field, comparison, value):
    own = str(row.get(field))
    return _COMPARE[comparison](own.removesuffix("+00:00"), value)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(*self.server.openf1.answer(self.path, self.headers.get("Authorization", "")))

    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        self._send(*self.server.openf1.sign_in(form))

    def _send(self, status, content):
        body = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def recording_of(tables):
    rows = (
        one.value()
        for topic, kind in wire.TOPICS.items()
        for one in wire.read(kind, tables.get(topic, ()), topic)
    )
    return Recording.of({key_of(row): row for row in rows}.values())


def session_of(folder):
    """Return the season, round and session of a real recording."""
    return int(folder[:4]), int(folder[5:7]), folder[8:].replace("practice_", "fp")


def fetch_into(home, now, sessions):
    """Have the product fetch these, each a season, round and session with its rows."""

    async def fetch():
        with (
            FakeOpenF1() as server,
            patch.multiple(limits, SPACING_SECONDS=1e-4, MINUTE_SECONDS=1e-4),
        ):
            server.serve(*sessions.values())
            nowhere = dict.fromkeys(("openf1_url", "jolpica_url", "f1db_url"), server.url)
            async with open_core(Settings(home=home, **nowhere), ManualClock(now)) as core:
                for (season, round, session), tables in sessions.items():
                    race = (await core.lookup.race(season, round, None)).race
                    held = await core.lookup.sessions.recorded(race, session)
                    for car in {row["driver_number"] for row in tables.get("car_data", ())}:
                        best = min(best_laps(held.recording, car), key=lambda one: one.time_ms)
                        assert await core.lookup.sessions.trace(held, best.lap)

    with ThreadPoolExecutor(1) as thread:  # this may be called within a running loop
        thread.submit(asyncio.run, fetch()).result()
