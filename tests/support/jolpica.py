"""A loopback Jolpica that enforces both limits. It runs in a thread, so it serves subprocesses too.

    with FakeJolpica(clock) as jolpica:
        jolpica.serve_invented()                 # rounds 1 to 5; round 6 is held back
        settings = Settings(home=empty_folder, jolpica_url=jolpica.url)
        jolpica.move(2099, 6, "race", hours=-3)
        jolpica.publish(2099, 6, "qualifying")   # with no topics: the whole weekend
        jolpica.swap(2099, 6, 1, 2)              # a penalty

An archive from `build_invented` never calls Jolpica: start from an empty home, or from
`jolpica.fill(home)`, which imports what is published as a dump would.
"""

import csv
import hashlib
import io
import json
import threading
import time
import zipfile
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import httpx

from pitwall.archive.database import ARCHIVE_FILE
from pitwall.archive.invented import INVENTED_SEASON, invented_season
from pitwall.archive.service import ALLOWANCE_FILE, open_archive
from pitwall.archive.writer import store_dump
from pitwall.clock import Clock
from pitwall.f1.model import Session
from pitwall.jolpica.allowance import FileAllowance
from pitwall.jolpica.client import ENDPOINTS, JolpicaClient
from pitwall.jolpica.requests import SPACING_SECONDS, Requests
from pitwall.jolpica.sheets import TOPICS, Sheet, running_order
from pitwall.settings import Settings
from tests.support import jolpica_json
from tests.support.shared import shared

TOPIC_AT = {endpoint: topic for topic, endpoint in ENDPOINTS.items()} | {"races": None}


class FakeJolpica:
    def __init__(self, clock=None):
        self.clock = clock or Clock()
        self.requests = []
        """The path and query of each request to the API."""
        self.headers = {}
        self.throttled = 0
        self.down = None
        """An HTTP status to give to everything, or "hang"."""
        self.script = []
        """`(status, body)` answers to give first."""
        self.page_size = 100
        self.recorded = {}
        self.races, self.sheets, self.published = [], {}, set()
        self._dump = None
        self._seconds = time.monotonic
        self._times = []
        self._lock = threading.Lock()
        self._closing = threading.Event()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.jolpica = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def serve(self, races, sheets, *, publish=True):
        self.races += races
        for sheet in sheets:
            self.sheets[_key(sheet.race, sheet.topic)] = sheet.rows
            if publish:
                self.published.add(_key(sheet.race, sheet.topic))

    def serve_invented(self, rounds=5):
        self.serve(*invented_season(), publish=False)
        for number in range(1, rounds + 1):
            self.publish(INVENTED_SEASON, number)

    def serve_recorded(self):
        """Replay what Jolpica's own server answered on the round-11 data."""
        self.recorded |= local_answers()

    def offer_dump(self, content, *, uploaded="2026-07-10T00:00:00Z", cut_at=None, **listed):
        """List a dump. `file_hash` and `file_size` can be given wrong, and the download cut."""
        listing = {
            "file_hash": hashlib.sha256(content).hexdigest(),
            "file_size": len(content),
            "uploaded_at": uploaded,
            "download_url": "https://api.jolpi.ca/data/dumps/download/delayed/?dump_type=csv",
        }
        self._dump = content, listing | listed, cut_at

    def race(self, season, round):
        return next(race for race in self.races if race.key == (season, round))

    def publish(self, season, round, *topics):
        self.published |= {_key(self.race(season, round), topic) for topic in topics or TOPICS}

    def change(self, season, round, topic, edit):
        """Replace a sheet's rows with `edit(rows)`."""
        race = self.race(season, round)
        key = _key(race, topic)
        self.sheets[key] = Sheet.of(race, topic, edit(list(self.sheets[key]))).rows

    def swap(self, season, round, first, second, topic="race"):
        """Exchange two places, as a penalty would, and move the points in the standings."""
        rows = list(self.sheets[_key(self.race(season, round), topic)])
        a, b = rows[first - 1], rows[second - 1]
        rows[first - 1] = replace(b, order=a.order, points=a.points, time_ms=a.time_ms)
        rows[second - 1] = replace(a, order=b.order, points=b.points, time_ms=b.time_ms)
        self.change(season, round, topic, lambda _: rows)

        def rescore(table):
            moved = []
            for row in table:
                sign = (row.who in (b.driver, b.team)) - (row.who in (a.driver, a.team))
                points = row.points + sign * (a.points - b.points)
                wins = row.wins + sign * (topic == "race") * ((first == 1) - (second == 1))
                moved.append(replace(row, points=points, wins=wins))
            moved.sort(key=lambda row: (-row.points, -row.wins))
            return [replace(row, position=place) for place, row in enumerate(moved, 1)]

        for race in self.races:
            for table in ("drivers", "constructors"):
                if (
                    race.season == season
                    and race.round >= round
                    and _key(race, table) in self.sheets
                ):
                    self.change(*race.key, table, rescore)

    def move(self, season, round, kind, **span):
        """Shift a session's start: `hours=-3`."""
        race = self.race(season, round)
        start = race.session(kind).start + timedelta(**span)
        others = [session for session in race.sessions if session.kind != kind]
        sessions = running_order([*others, Session(kind, start.date(), start)])
        self.races[self.races.index(race)] = replace(race, sessions=sessions)

    def cancel(self, season, round):
        """Drop a race from the calendar and renumber the later ones."""
        self.races = [
            replace(race, round=race.round - (race.season == season and race.round > round))
            for race in self.races
            if race.key != (season, round)
        ]

    def fill(self, home):
        sheets = [
            Sheet(race, topic, rows)
            for race in self.races
            for topic in TOPICS
            if (rows := self._rows(race, topic))
        ]
        store_dump(home / ARCHIVE_FILE, self.races, sheets, self.clock.now())

    def client(self, allowance):
        """The real client, whose waits move the (manual) clock in place of taking time."""
        self._seconds = lambda: self.clock.now().timestamp()
        http = httpx.AsyncClient(verify=False)  # loading certificates is slow, and this is HTTP
        return JolpicaClient(
            Requests(http, self.clock, allowance, _ClockPace(self.clock)), self.url
        )

    @asynccontextmanager
    async def archive(self, home):
        """Open an archive that fills from here through `client`."""
        client = self.client(FileAllowance(home / ALLOWANCE_FILE))
        try:
            async with open_archive(Settings(home=home), self.clock, source=client) as archive:
                yield archive
        finally:
            await client.close()

    def answer(self, target):
        """Return the status, the body and any headers."""
        if target == "/bucket/dump.zip":
            content, _, cut_at = self._dump
            return 200, content[:cut_at], {"Content-Length": len(content)}
        with self._lock:
            self.requests.append(target)
            if not self._admit():
                self.throttled += 1
                return 429, {"detail": "Request was throttled."}, {}
            if self.script:
                return *self.script.pop(0), {}
        if self.down == "hang":
            self._closing.wait()
            return 504, b"", {}
        if self.down:
            return self.down, b"<html>Trouble</html>", {}
        if target.startswith("/data/dumps/download/"):
            return self._dump_answer(target)
        if target in self.recorded:
            return *self.recorded[target], {}
        return *self._page(target), {}

    def _admit(self):
        second, now = self._seconds(), self.clock.now()
        self._times = [(s, at) for s, at in self._times if abs(now - at) < timedelta(hours=1)]
        if len(self._times) >= 500 or sum(abs(second - s) < 1 for s, _ in self._times) >= 4:
            return False
        self._times.append((second, now))
        return True

    def _dump_answer(self, target):
        if target == "/data/dumps/download/":
            return 200, {"delayed_dumps": {"csv": self._dump[1]} if self._dump else {}}, {}
        return (302, b"", {"Location": "/bucket/dump.zip"}) if self._dump else (404, b"", {})

    def _page(self, target):
        url = urlsplit(target)
        *numbers, endpoint = url.path.removeprefix("/ergast/f1/").removesuffix("/").split("/")
        if not url.path.endswith("/") or endpoint not in TOPIC_AT:
            return 400, {"detail": "Bad request."}
        topic, wanted = TOPIC_AT[endpoint], tuple(map(int, numbers))
        races = [race for race in self.races if race.key[: len(wanted)] == wanted]
        rows = [(race, row) for race in races for row in self._rows(race, topic)]
        if topic == "laps":
            rows.sort(key=lambda pair: (pair[1].number, pair[1].position or 0))
        query = {name: int(values[0]) for name, values in parse_qs(url.query).items()}
        limit, offset = min(query.get("limit", 30), self.page_size), query.get("offset", 0)
        paging = jolpica_json.strings(limit=limit, offset=offset, total=len(rows))
        return 200, {"MRData": paging | jolpica_json.table(topic, rows[offset : offset + limit])}

    def _rows(self, race, topic):
        if topic is None:
            return [None]
        return self.sheets.get(_key(race, topic), ()) if _key(race, topic) in self.published else ()


def local_answers():
    """Map each path and query in `local_server.zip` to its status and body."""
    with zipfile.ZipFile(shared("f1/recorded/local_server.zip")) as answers:
        index = csv.DictReader(io.StringIO(answers.read("index.csv").decode()))
        return {r["path_query"]: (int(r["status"]), answers.read(r["member"])) for r in index}


def _key(race, topic):
    return race.season, race.name, topic


class _ClockPace:
    def __init__(self, clock):
        self._clock = clock

    async def sleep(self, seconds):
        self._clock.advance(seconds=seconds)

    @asynccontextmanager
    async def turn(self):
        await self.sleep(SPACING_SECONDS)
        yield


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.jolpica.headers = dict(self.headers)
        status, body, headers = self.server.jolpica.answer(self.path)
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        try:
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)
        except ConnectionError:
            pass  # the client gave up

    def log_message(self, *_):
        pass
