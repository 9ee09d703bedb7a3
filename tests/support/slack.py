"""A Slack on loopback: the Web API, Socket Mode, signed requests, uploads and `response_url`.

    async with LoopbackSlack() as slack:
        ...                                   # start the bot with slack.environment()
        await slack.connected()
        asked = await slack.mention("who won the last race?")
        answer = await slack.answer_in(asked.ts)
        await slack.say("and the sprint?", thread=asked.ts)

It runs on the caller's event loop, so start a real `pitwall run` with asyncio's subprocesses.
For HTTP mode, use `environment(http=True)` and set `events_url`.
"""

import asyncio
import hashlib
import hmac
import itertools
import json
import math
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode

import aiohttp
import yaml
from aiohttp import web

from tests.support.slack_blocks import blocks_error, nodes

MANIFEST = yaml.safe_load((Path(__file__).parents[2] / "deploy/slack-manifest.yaml").read_text())
BOT_TOKEN, APP_TOKEN, SIGNING_SECRET = "xoxb-loopback", "xapp-loopback", "loopback-secret"
TEAM, BOT = "T1", "UBOT"
CHANNEL, DM = "C1", "D1"
FAN, ADMIN, CREATOR = "UFAN", "UADMIN", "UCREATOR"

_SCOPES = {
    "chat.postMessage": "chat:write",
    "chat.postEphemeral": "chat:write",
    "chat.update": "chat:write",
    "reactions.add": "reactions:write",
    "reactions.remove": "reactions:write",
    "users.info": "users:read",
    "files.getUploadURLExternal": "files:write",
    "files.completeUploadExternal": "files:write",
}
# A channel's kind goes by its id's first letter: its `channel_type`, and its scopes' prefix.
_KINDS = {
    "C": ("channel", "channels"),
    "G": ("group", "groups"),
    "D": ("im", "im"),
    "M": ("mpim", "mpim"),
}
_CALLS_A_MINUTE = {
    "chat.postMessage": 600,
    "chat.update": 50,
    "reactions.add": 50,
    "reactions.remove": 20,
    "conversations.info": 50,
}
_CHANNEL_BURST = 3
_PAGE = 15
"""What an app outside the Marketplace may be held to."""


@dataclass
class Post:
    """A message that Slack accepted."""

    via: str
    """The method's name, or `response_url`."""
    channel: str
    thread: str
    ts: str
    args: dict
    only_for: str | None = None
    """The one user who sees an ephemeral message."""
    at: float = field(default_factory=time.monotonic)

    @property
    def text(self):
        return self.args.get("text", "")

    @property
    def blocks(self):
        return self.args.get("blocks") or []

    @property
    def shown(self):
        """Every word of the fallback text and the blocks."""
        words = (node.get("text") for node in nodes(self.blocks))
        return "\n".join([self.text, *(word for word in words if isinstance(word, str))])

    @property
    def buttons(self):
        return {n["text"]["text"]: n for n in nodes(self.blocks) if n.get("type") == "button"}


@dataclass
class Sent:
    """Something that Slack sent to the bot."""

    kind: str
    payload: dict
    at: float = field(default_factory=time.monotonic)
    acked_at: float | None = None
    ack: dict | None = None
    """What came with the acknowledgement."""
    status: int | None = None
    """The HTTP status, in HTTP mode."""

    @property
    def acked(self):
        return self.acked_at is not None

    @property
    def ts(self):
        return self.payload["event"]["ts"]


@dataclass
class Upload:
    name: str
    alt: str
    data: bytes = b""
    channel: str | None = None
    thread: str = ""


@dataclass
class _Fault:
    method: str
    error: str
    times: float
    channel: str | None
    status: int
    retry_after: int
    is_taken: bool = False


class _Refusal(Exception):
    def __init__(self, error, status=200, retry_after=None):
        self.error, self.status, self.retry_after = error, status, retry_after


class LoopbackSlack:
    def __init__(self, *, rate_limits=False):
        self.rate_limits = rate_limits
        self.scopes = set(MANIFEST["oauth_config"]["scopes"]["bot"])
        self.events_url = None
        self.outside = set()
        """Channels that the bot is not in. It is in every other."""
        self.archived = set()
        self.deleted = set()

        self.calls = []
        """Every request, as (method, arguments)."""
        self.refusals = []
        """Every refused request, as (method, error)."""
        self.posts = []
        self.uploads = []
        """The files that were shared."""
        self.reactions = set()
        """The reactions that are showing now, as (channel, ts, name)."""
        self.sockets = []

        self._counter = itertools.count(1)
        self._epoch = int(time.time())
        self._unacked = {}
        self._files = {}
        self._response_urls = {}
        self._faults = []
        self._gates = {}
        self._buckets = {}
        self._threads = defaultdict(list)
        self._turn = 0

    async def __aenter__(self):
        app = web.Application(client_max_size=20 * 2**20)
        app.router.add_route("*", "/api/{method}", self._api)
        app.router.add_get("/socket", self._socket)
        app.router.add_post("/upload/{id}", self._upload)
        app.router.add_post("/respond/{id}", self._respond)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.origin = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self._session = aiohttp.ClientSession()
        return self

    async def __aexit__(self, *_):
        for gate in self._gates.values():
            gate.set()
        await self.drop_connections()
        await self._session.close()
        await self._runner.cleanup()

    def environment(self, http=False):
        mode = {"SLACK_SIGNING_SECRET": SIGNING_SECRET} if http else {"SLACK_APP_TOKEN": APP_TOKEN}
        return {"SLACK_BOT_TOKEN": BOT_TOKEN, "PITWALL_SLACK_API_URL": f"{self.origin}/api/"} | mode

    # What people do. Each returns the `Sent`, once it is acknowledged unless `wait=False`.

    async def mention(self, text, *, channel=CHANNEL, thread=None, user=FAN, twice=True, **how):
        """Mention the bot, which Slack reports as two events unless `twice=False`."""
        message = self.message(f"<@{BOT}> {text}", channel=channel, thread=thread, user=user)
        mention = {k: v for k, v in message.items() if k != "channel_type"}
        sent = await self.event(mention | {"type": "app_mention"}, **how)
        if twice:
            await self.event(message, **how)
        return sent

    async def say(self, text, *, channel=CHANNEL, thread=None, user=FAN, **how):
        """Write a message; in `DM`, it is a direct one."""
        message = self.message(text, channel=channel, thread=thread, user=user)
        return await self.event(message, **how)

    async def edit(self, sent, text, **how):
        """Edit a message. If it now mentions the bot, Slack reports a mention as well."""
        before = sent.payload["event"] | {"type": "message"}
        channel, _ = before.pop("channel"), before.pop("channel_type", None)
        after = before | {"text": text, "edited": {"user": before["user"], "ts": self._ts()}}
        change = {"type": "message", "subtype": "message_changed", "ts": self._ts()}
        texts = {"channel": channel, "message": after, "previous_message": before}
        changed = await self.event(change | texts, **how)
        if f"<@{BOT}>" in text and not channel.startswith("D"):
            await self.event(after | {"type": "app_mention", "channel": channel}, **how)
        return changed

    async def slash(self, text, *, channel=CHANNEL, user=FAN, team=TEAM, **how):
        payload = {
            "command": "/f1",
            "text": text,
            "team_id": team,
            "channel_id": channel,
            "user_id": user,
            "user_name": user[1:].lower(),
            "trigger_id": self._ts(),
            "response_url": self._response_url(channel, "", user),
        }
        return await self.send("slash_commands", payload, **how)

    async def click(self, post, label, *, user=FAN, team=TEAM, enterprise=None, **how):
        thread = {"thread_ts": post.thread} if post.thread else {}
        container = {"type": "message", "message_ts": post.ts, "channel_id": post.channel}
        payload = {
            "type": "block_actions",
            "team": {"id": team},
            "enterprise": enterprise and {"id": enterprise},
            "user": {"id": user, "username": user[1:].lower()},
            "channel": {"id": post.channel},
            "container": container | thread | {"is_ephemeral": post.only_for is not None},
            "trigger_id": self._ts(),
            "response_url": self._response_url(post.channel, post.thread, user),
            "actions": [post.buttons[label] | {"block_id": "b", "action_ts": self._ts()}],
        }
        if post.only_for is None:
            payload["message"] = {"ts": post.ts, "text": post.text} | thread
        return await self.send("interactive", payload, **how)

    def message(self, text, *, channel=CHANNEL, thread=None, user=FAN):
        event = {"type": "message", "text": text, "user": user, "ts": self._ts()}
        where = {"channel": channel, "channel_type": _KINDS[channel[0]][0]}
        return event | where | ({"thread_ts": thread} if thread else {})

    async def event(self, event, *, team=TEAM, **how):
        name = event["type"]
        if name == "message":
            name += "." + _KINDS[event["channel"][0]][1]
        assert name in MANIFEST["settings"]["event_subscriptions"]["bot_events"], name
        payload = {
            "type": "event_callback",
            "team_id": team,
            "event_id": f"Ev{next(self._counter)}",
            "event": event,
            "authorizations": [{"team_id": team, "user_id": BOT, "is_bot": True}],
        }
        return await self.send("events_api", payload, **how)

    async def resend(self, sent, **how):
        return await self.send(sent.kind, sent.payload, **how)

    async def send(self, kind, payload, *, wait=True, connection=None):
        """Send to one of `sockets`, taking them in turn unless `connection` gives its index."""
        sent = Sent(kind, payload)
        if self.events_url:
            await self._send_signed(sent)
            return sent
        await self.connected()
        self._turn += 1
        socket = self.sockets[self._turn % len(self.sockets) if connection is None else connection]
        envelope = f"envelope-{next(self._counter)}"
        self._unacked[envelope] = sent
        await socket.send_json({"type": kind, "envelope_id": envelope, "payload": payload})
        if wait:
            await self.until(lambda: sent.acked)
        return sent

    # Waiting

    async def until(self, condition, seconds=30):
        """Return the condition's value as soon as it is true."""
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            assert time.monotonic() < deadline, f"still waiting; refused: {self.refusals[-5:]}"
            await asyncio.sleep(0.005)
        return value

    async def connected(self, count=1, seconds=60):
        await self.until(lambda: len(self.sockets) >= count, seconds)

    async def post_number(self, number, seconds=30):
        """Return the nth message of any kind, counting from one."""
        await self.until(lambda: len(self.posts) >= number, seconds)
        return self.posts[number - 1]

    async def answer_in(self, thread, number=1, seconds=30):
        await self.until(lambda: len(self.posts_in(thread)) >= number, seconds)
        return self.posts_in(thread)[number - 1]

    def posts_in(self, thread):
        return self._threads[thread]

    def calls_to(self, method):
        return [args for name, args in self.calls if name == method]

    # Trouble. A method may also be `response_url` or `upload`.

    def fail(self, method, error, *, times=1, channel=None, status=200, retry_after=1, taken=False):
        """Refuse the next calls (all, for `times=math.inf`). `ratelimited` comes as a 429.

        A call that is `taken` has its effect all the same. The method `*` is any.
        """
        status = 429 if error == "ratelimited" else status
        self._faults.append(_Fault(method, error, times, channel, status, retry_after, taken))

    def recover(self):
        self._faults.clear()

    def hold(self, method):
        """Leave calls hanging until the returned event is set."""
        self._gates[method] = asyncio.Event()
        return self._gates[method]

    async def refresh_connections(self):
        for socket in list(self.sockets):
            await socket.send_json({"type": "disconnect", "reason": "refresh_requested"})

    async def drop_connections(self):
        for socket in list(self.sockets):
            await socket.close()

    # The server

    async def _send_signed(self, sent):
        body, kind = json.dumps(sent.payload), "application/json"
        if sent.kind != "events_api":
            form = sent.payload if sent.kind == "slash_commands" else {"payload": body}
            body, kind = urlencode(form), "application/x-www-form-urlencoded"
        headers = signature(body) | {"Content-Type": kind}
        async with self._session.post(self.events_url, data=body, headers=headers) as response:
            sent.status, text = response.status, await response.text()
        if sent.status == 200:
            sent.acked_at, sent.ack = time.monotonic(), json.loads(text) if text else None

    async def _socket(self, request):
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        await socket.send_json({"type": "hello", "num_connections": len(self.sockets) + 1})
        self.sockets.append(socket)
        try:
            with suppress(ConnectionError):
                async for frame in socket:
                    ack = frame.json() if frame.type == aiohttp.WSMsgType.TEXT else {}
                    if sent := self._unacked.pop(ack.get("envelope_id"), None):
                        sent.acked_at, sent.ack = time.monotonic(), ack.get("payload")
        finally:
            self.sockets.remove(socket)
        return socket

    async def _api(self, request):
        method = request.match_info["method"]
        is_json = request.content_type == "application/json"
        args = {**request.query, **(await request.json() if is_json else await request.post())}
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        headers = {"x-oauth-scopes": ",".join(sorted(self.scopes))}
        try:
            await self._arrive(method, args)
            self._authorise(method, args, token)
            handler = getattr(self, "_" + method.replace(".", "_").lower(), None)
            if handler is None:
                raise _Refusal("unknown_method")
            if self.rate_limits:
                self._limit(method, args)
            answer = handler(args)
            self._strike(method, args, taken=True)
            return web.json_response({"ok": True} | answer, headers=headers)
        except _Refusal as refusal:
            self.refusals.append((method, refusal.error))
            if refusal.status == 429:
                headers["Retry-After"] = str(refusal.retry_after)
            body = {"ok": False, "error": refusal.error}
            return web.json_response(body, status=refusal.status, headers=headers)

    async def _arrive(self, method, args):
        self.calls.append((method, args))
        if method in self._gates:
            await self._gates[method].wait()
        self._strike(method, args, taken=False)

    def _strike(self, method, args, taken):
        channel = args.get("channel") or args.get("channel_id")
        for fault in self._faults:
            is_due = fault.times > 0 and fault.is_taken == taken
            if is_due and fault.method in (method, "*") and fault.channel in (None, channel):
                fault.times -= 1
                raise _Refusal(fault.error, fault.status, fault.retry_after)

    def _authorise(self, method, args, token):
        if token not in (BOT_TOKEN, APP_TOKEN):
            raise _Refusal("invalid_auth")
        if (token == APP_TOKEN) != (method == "apps.connections.open"):
            raise _Refusal("not_allowed_token_type")
        scope = _SCOPES.get(method)
        if method.startswith("conversations."):
            access = "read" if method == "conversations.info" else "history"
            scope = f"{_KINDS[args['channel'][0]][1]}:{access}"
        if scope and scope not in self.scopes:
            raise _Refusal("missing_scope")

    def _limit(self, method, args):
        a_minute = _CALLS_A_MINUTE.get(method, 100)
        limits = {method: (a_minute / 60, a_minute)}
        if method == "chat.postMessage":
            limits[args["channel"]] = (1, _CHANNEL_BURST)
        now, spent = time.monotonic(), {}
        for key, (rate, burst) in limits.items():
            left, since = self._buckets.get(key, (burst, now))
            left = min(burst, left + (now - since) * rate)
            if left < 1:
                raise _Refusal("ratelimited", 429, math.ceil((1 - left) / rate))
            spent[key] = (left - 1, now)
        self._buckets |= spent

    def _auth_test(self, args):
        return {
            "team": "Paddock",
            "team_id": TEAM,
            "user": "pitwall",
            "user_id": BOT,
            "bot_id": "B1",
        }

    def _apps_connections_open(self, args):
        return {"url": self.origin.replace("http", "ws") + "/socket"}

    def _chat_postmessage(self, args):
        self._require_member(args["channel"])
        post = self._accept("chat.postMessage", args["channel"], args.get("thread_ts"), args)
        return {"channel": post.channel, "ts": post.ts}

    def _chat_update(self, args):
        self._require_member(args["channel"])
        post = next((one for one in self.posts if one.ts == args["ts"]), None)
        if post is None or post.channel != args["channel"]:
            raise _Refusal("message_not_found")
        if error := blocks_error(args["blocks"]):
            raise _Refusal(error)
        post.args = args
        return {"channel": post.channel, "ts": post.ts}

    def _chat_postephemeral(self, args):
        self._require_member(args["channel"])
        where = args["channel"], args.get("thread_ts")
        return {"message_ts": self._accept("chat.postEphemeral", *where, args, args["user"]).ts}

    def _reactions_add(self, args):
        reaction = args["channel"], args["timestamp"], args["name"]
        if reaction in self.reactions:
            raise _Refusal("already_reacted")
        self.reactions.add(reaction)
        return {}

    def _reactions_remove(self, args):
        reaction = args["channel"], args["timestamp"], args["name"]
        if reaction not in self.reactions:
            raise _Refusal("no_reaction")
        self.reactions.remove(reaction)
        return {}

    def _users_info(self, args):
        return {"user": {"id": args["user"], "team_id": TEAM, "is_admin": args["user"] == ADMIN}}

    def _conversations_info(self, args):
        channel = args["channel"]
        self._require_visible(channel)
        if channel.startswith("D"):
            return {"channel": {"id": channel, "is_im": True}}
        state = {"is_member": channel not in self.outside, "is_archived": channel in self.archived}
        return {"channel": {"id": channel, "creator": CREATOR} | state}

    def _conversations_history(self, args):
        return self._listed(args, reversed(self._threads[""]))

    def _conversations_replies(self, args):
        return self._listed(args, self._threads[args["ts"]])

    def _listed(self, args, posts):
        self._require_member(args["channel"])
        shown = ("text", "blocks", *["metadata"] * (args.get("include_all_metadata") == "true"))
        messages = [
            {"ts": post.ts} | {name: post.args[name] for name in shown if name in post.args}
            for post in posts
            if post.channel == args["channel"] and not post.only_for
        ]
        start = int(args.get("cursor", 0))
        end = start + min(int(args.get("limit", 100)), _PAGE)
        more = {"next_cursor": str(end) if end < len(messages) else ""}
        return {"messages": messages[start:end], "response_metadata": more}

    def _files_getuploadurlexternal(self, args):
        file = f"F{next(self._counter)}"
        if len(args.get("alt_txt", "")) > 1000:
            raise _Refusal("alt_txt_too_large")
        self._files[file] = Upload(args["filename"], args.get("alt_txt", ""))
        return {"file_id": file, "upload_url": f"{self.origin}/upload/{file}"}

    def _files_completeuploadexternal(self, args):
        self._require_member(args["channel_id"])
        files = json.loads(args["files"])
        if any(file["id"] not in self._files for file in files):
            raise _Refusal("file_not_found")
        for file in files:
            upload = self._files.pop(file["id"])
            upload.channel, upload.thread = args["channel_id"], args.get("thread_ts", "")
            self.uploads.append(upload)
        return {"files": files}

    async def _upload(self, request):
        try:
            await self._arrive("upload", {})
        except _Refusal as refusal:
            return web.Response(status=500, text=refusal.error)
        self._files[request.match_info["id"]].data = await request.read()
        return web.Response(text="OK")

    async def _respond(self, request):
        args = await request.json()
        channel, thread, user, uses = self._response_urls[request.match_info["id"]]
        try:
            await self._arrive("response_url", args)
            if next(uses) >= 5:
                raise _Refusal("used_url", 404)
            only_for = None if args.get("response_type") == "in_channel" else user
            self._accept("response_url", channel, args.get("thread_ts", thread), args, only_for)
        except _Refusal as refusal:
            self.refusals.append(("response_url", refusal.error))
            status = 400 if refusal.status == 200 else refusal.status
            return web.Response(status=status, text=refusal.error)
        return web.Response(text="ok")

    def _require_visible(self, channel):
        if channel in self.deleted or (channel in self.outside and not channel.startswith("C")):
            raise _Refusal("channel_not_found")

    def _require_member(self, channel):
        self._require_visible(channel)
        if channel in self.archived:
            raise _Refusal("is_archived")
        if channel in self.outside:
            raise _Refusal("not_in_channel")

    def _accept(self, via, channel, thread, args, only_for=None):
        if not args.get("text") and not args.get("blocks"):
            raise _Refusal("no_text")
        if len(args.get("text", "")) > 4000:
            raise _Refusal("msg_too_long")
        if error := blocks_error(args.get("blocks") or []):
            raise _Refusal(error)
        post = Post(via, channel, thread or "", self._ts(), args, only_for)
        self.posts.append(post)
        self._threads[post.thread].append(post)
        return post

    def _response_url(self, channel, thread, user):
        key = str(next(self._counter))
        self._response_urls[key] = (channel, thread, user, itertools.count())
        return f"{self.origin}/respond/{key}"

    def _ts(self):
        return f"{self._epoch}.{next(self._counter):06}"


def signature(body, secret=SIGNING_SECRET, age=0):
    """Return the headers with which Slack signs a request."""
    stamp = str(int(time.time()) - age)
    digest = hmac.new(secret.encode(), f"v0:{stamp}:{body}".encode(), hashlib.sha256).hexdigest()
    return {"X-Slack-Request-Timestamp": stamp, "X-Slack-Signature": f"v0={digest}"}
