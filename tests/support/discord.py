"""A Discord on loopback, REST and gateway, that enforces the documented limits.

async with LoopbackDiscord() as server:      # points this process's discord.py at itself
    channel = server.add_channel()           # ids are strings; add channels before connecting
    platform = create(settings, server.environment, commands, web)
    await platform.start(desk)
    await server.connected()
    await server.slash(channel, "ask", question="Who won?")
    [answer] = await server.answers(channel)
    assert "Verstappen" in shown(answer)
"""

import asyncio
import itertools
import json
import re
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from datetime import UTC, datetime
from unittest.mock import patch

import discord
import yarl
from aiohttp import WSMsgType, web

from tests.support.discord_limits import command_problems, message_problems

TOKEN = "loopback.discord.token"
BOT, APPLICATION, GUILD, FAN = "900", "900", "4194304000", "700"
INVITED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
TEXT, DM, THREAD = 0, 1, 11
HAS_THREAD, EPHEMERAL, LOADING = 1 << 5, 1 << 6, 1 << 7
CONTENT_INTENT = 1 << 15
LONG_AGO = "2020-01-01T00:00:00+00:00"


def shown(message):
    """Return all the text of a message: its content and its embeds."""
    parts = [message["content"]]
    for embed in message["embeds"]:
        parts += [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
    return "\n".join(filter(None, parts))


def in_the_open(message):
    """Return what a reader meets without revealing a spoiler."""
    parts = [re.sub(r"\|\|.+?\|\|", "", shown(message), flags=re.DOTALL)]
    parts += [button["label"] for button in buttons(message)]
    parts += [file.get("description", "") for file in message["attachments"]]
    return "\n".join(parts)


def buttons(message):
    return [button for row in message["components"] for button in row["components"]]


class Refusal(Exception):
    def __init__(self, status, code=0, message="Refused", **extra):
        self.status = status
        self.body = {"code": code, "message": message, **extra}


@dataclass
class Fault:
    method: str
    path: str
    refusal: Refusal
    times: float
    when: object
    after: bool


@dataclass
class Interaction:
    id: str
    token: str
    channel: str
    sent: float = field(default_factory=time.monotonic)
    callback: dict | None = None
    message: dict | None = None


NEVER = 0


class LoopbackDiscord:
    """`rate_limits` enforces 50 requests a second, and 5 messages in 5 seconds for a channel.

    `deadline` is the time allowed for an acknowledgement: Discord's is 3 seconds, which a busy
    test machine cannot promise.
    """

    def __init__(self, message_content=True, rate_limits=False, deadline=60):
        self.message_content = message_content
        self.application = {"flags": (1 << 19) * message_content}
        self.rate_limits = rate_limits
        self.deadline = deadline
        self.environment = {"DISCORD_TOKEN": TOKEN}
        self.guilds, self.channels, self.interactions = {}, {}, {}
        self.history = defaultdict(list)
        self.commands, self.identifies, self.requests = [], [], []
        self.violations = []
        """Documented limits that a request broke."""
        self.rate_limited = 0
        """The 429s that the limits caused, apart from injected ones."""
        self.repeats = 0
        """The messages that were dropped because their nonce had been used."""
        self.may_resume = None
        """An event after which a session is resumed. Without one, it is declared invalid."""
        self._ids = itertools.count(discord.utils.time_snowflake(datetime.now(UTC)))
        self._sequence = itertools.count(1)
        self._sockets, self._nonces, self._faults = {}, {}, []
        self._windows = defaultdict(deque)
        self.add_guild(GUILD)

    async def __aenter__(self):
        app = web.Application(client_max_size=32 << 20)
        app.router.add_get("/", self._gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        port = self._runner.addresses[0][1]
        self.api_url, self.gateway_url = (
            f"http://127.0.0.1:{port}/api/v10",
            f"ws://127.0.0.1:{port}/",
        )
        gateway = discord.gateway.DiscordWebSocket
        self._patches = [
            patch.object(discord.http.Route, "BASE", self.api_url),
            patch.object(gateway, "DEFAULT_GATEWAY", yarl.URL(self.gateway_url)),
        ]
        for one in self._patches:
            one.start()
        return self

    async def __aexit__(self, *_):
        await self.disconnect(1001)
        await self._runner.cleanup()
        for one in self._patches:
            one.stop()

    # The world

    def add_guild(self, id=None, joined_at=LONG_AGO):
        id = id or self._id()
        self.guilds[id] = {"joined_at": joined_at, "role": self._id()}
        return id

    def add_channel(self, guild=GUILD, type=TEXT, deny=()):
        """`deny` names permissions that the bot lacks there, such as "embed_links"."""
        denied = discord.Permissions(**dict.fromkeys(deny, True)).value
        overwrite = {"id": BOT, "type": 1, "allow": "0", "deny": str(denied)}
        return self._add_channel(
            type, guild_id=guild, permission_overwrites=[overwrite], bitrate=64000, user_limit=0
        )

    def add_dm(self, user=FAN):
        return self._add_channel(DM, recipients=[_user(user)])

    async def add_thread(self, parent, owner=FAN, id=None, name="chat"):
        now = datetime.now(UTC).isoformat()
        metadata = {"archived": False, "auto_archive_duration": 1440}
        id = self._add_channel(
            THREAD,
            id=id or self._id(),
            name=name,
            guild_id=self.channels[parent]["guild_id"],
            parent_id=parent,
            owner_id=owner,
            message_count=0,
            member_count=1,
            thread_metadata=metadata | {"archive_timestamp": now, "create_timestamp": now},
        )
        await self.emit("THREAD_CREATE", self.channels[id] | {"newly_created": True})
        return id

    async def join(self, guild):
        self.guilds[guild]["joined_at"] = datetime.now(UTC).isoformat()
        await self.rejoin(guild)

    async def rejoin(self, guild):
        """Announce a server as if it were new, as Discord may after an outage."""
        await self.emit("GUILD_CREATE", self._guild(guild), guild)

    async def kick(self, guild=GUILD):
        del self.guilds[guild]
        await self.emit("GUILD_DELETE", {"id": guild}, guild)

    async def delete_channel(self, channel):
        gone = self.channels.pop(channel)
        await self.emit("THREAD_DELETE" if gone["type"] == THREAD else "CHANNEL_DELETE", gone)

    def fail(self, method, path, status, code=0, *, times=1, when=None, after=False, **extra):
        """Refuse requests whose path matches, and whose body passes `when`.

        With `after`, the request takes effect first, as when a response is lost. The status
        `NEVER` is no answer at all.
        """
        self._faults.append(Fault(method, path, Refusal(status, code, **extra), times, when, after))

    def rate_limit(self, method="POST", path="/messages$", seconds=0.05, times=1):
        """Answer 429. discord.py waits out up to 30 seconds by itself, and raises above that."""
        self.fail(method, path, 429, times=times, retry_after=seconds, **{"global": False})

    async def disconnect(self, code):
        for socket in list(self._sockets):
            await socket.close(code=code)

    # What users do

    async def say(self, channel, content, user=FAN, reply_to=None, bot=False):
        """Send a user's message. `<@BOT>` in the content is a mention."""
        mentioned = re.findall(r"<@!?(\d+)>", content)
        message = self._message(channel, _user(user) | {"bot": bot}, content=content)
        if reply_to:
            mentioned.append(reply_to["author"]["id"])
            reference = {"message_id": reply_to["id"], "channel_id": channel}
            message |= {"type": 19, "message_reference": reference, "referenced_message": reply_to}
        message["mentions"] = [_user(id) for id in mentioned]
        message["mention_roles"] = re.findall(r"<@&(\d+)>", content)
        message["mention_everyone"] = "@everyone" in content
        await self.emit("MESSAGE_CREATE", message)
        return message

    async def edit(self, message, content):
        message["content"], message["edited_timestamp"] = content, datetime.now(UTC).isoformat()
        message["mentions"] = [_user(id) for id in re.findall(r"<@!?(\d+)>", content)]
        await self.emit("MESSAGE_UPDATE", message)

    async def slash(
        self, channel, subcommand, *, user=FAN, manager=False, locale="en-US", **options
    ):
        data = self._invocation(subcommand, options)
        return await self._interact(2, channel, data, user, manager, locale)

    async def complete(self, channel, subcommand, focused, **options):
        data = self._invocation(subcommand, options, focused)
        interaction = await self._interact(4, channel, data)
        callback = await self.until(lambda: interaction.callback)
        return [choice["value"] for choice in callback["data"]["choices"]]

    async def press(self, message, label, user=FAN):
        [id] = [button["custom_id"] for button in buttons(message) if button["label"] == label]
        data = {"custom_id": id, "component_type": 2}
        return await self._interact(3, message["channel_id"], data, user, message=message)

    async def emit(self, event, data, guild=None):
        guild = int(guild or data.get("guild_id") or 0)
        for socket, identify in list(self._sockets.items()):
            shard, count = identify.get("shard", (0, 1))
            if (guild >> 22) % count == shard and not socket.closed:
                hide = event.startswith("MESSAGE_") and not _readable(data, identify["intents"])
                await self._dispatch(socket, event, data | {"content": ""} if hide else data)

    # What the bot did

    def posts(self, channel):
        """Return the bot's finished messages in a channel or thread, oldest first."""
        return [
            message
            for message in self.history[channel]
            if message["author"]["id"] == BOT and not message["flags"] & LOADING
        ]

    def threads(self, channel):
        return [one for one in self.channels.values() if one.get("parent_id") == channel]

    async def answers(self, channel, count=1):
        await self.until(lambda: len(self.posts(channel)) >= count)
        return self.posts(channel)

    async def response(self, interaction):
        """Wait for an interaction's response to be filled in."""
        await self.until(lambda: interaction.message and not interaction.message["flags"] & LOADING)
        return interaction.message

    async def connected(self, sockets=1):
        await self.until(lambda: len(self._sockets) >= sockets and self.commands)

    async def until(self, condition, seconds=60):
        async with asyncio.timeout(seconds):
            while not (result := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.005)
        return result

    # The gateway

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                payload = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
                if payload["op"] == 1:
                    await socket.send_json({"op": 11})
                elif payload["op"] == 2:
                    await self._identify(socket, payload["d"])
                elif payload["op"] == 6 and self.may_resume:
                    await self.may_resume.wait()
                    await self._dispatch(socket, "RESUMED", {})
                elif payload["op"] == 6:
                    await socket.send_json({"op": 9, "d": False})
        except ConnectionError:
            pass
        finally:
            self._sockets.pop(socket, None)
        return socket

    async def _identify(self, socket, identify):
        self.identifies.append(identify)
        if identify["intents"] & CONTENT_INTENT and not self.message_content:
            await socket.close(code=4014)
            return
        shard, count = identify.get("shard", (0, 1))
        guilds = [id for id in self.guilds if (int(id) >> 22) % count == shard]
        ready = {
            "user": _user(BOT),
            "guilds": [{"id": id, "unavailable": True} for id in guilds],
            "session_id": self._id(),
            "resume_gateway_url": self.gateway_url,
            "shard": [shard, count],
            "application": {"id": APPLICATION, **self.application},
        }
        await self._dispatch(socket, "READY", ready)
        for id in guilds:
            await self._dispatch(socket, "GUILD_CREATE", self._guild(id) | {"unavailable": False})
        self._sockets[socket] = identify

    async def _dispatch(self, socket, event, data):
        await socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    def _guild(self, id):
        role = self.guilds[id]["role"]
        channels = [one for one in self.channels.values() if one.get("guild_id") == id]
        return {
            "id": id,
            "name": "Paddock",
            "owner_id": "1",
            "preferred_locale": "en-US",
            "roles": [
                {"id": id, "name": "@everyone", "permissions": "0"},
                {"id": role, "name": "Pit Wall", "permissions": str(INVITED.value)}
                | {"managed": True, "tags": {"bot_id": BOT}},
            ],
            "members": [
                _member(BOT) | {"roles": [role], "joined_at": self.guilds[id]["joined_at"]}
            ],
            "channels": [one for one in channels if one["type"] != THREAD],
            "threads": [one for one in channels if one["type"] == THREAD],
        }

    def _invocation(self, subcommand, options, focused=None):
        [declared] = [one for one in self.commands[0]["options"] if one["name"] == subcommand]
        types = {one["name"]: one["type"] for one in declared["options"]}
        given = [
            {"name": name, "type": types[name], "value": value, "focused": name == focused}
            for name, value in options.items()
        ]
        chosen = {"name": subcommand, "type": 1, "options": given}
        return {"id": "1", "name": "f1", "type": 1, "options": [chosen]}

    async def _interact(self, type, channel, data, user=FAN, manager=False, locale="en-US", **more):
        interaction = Interaction(self._id(), f"secret{self._id()}", channel)
        self.interactions[interaction.token] = interaction
        payload = {
            "id": interaction.id,
            "token": interaction.token,
            "application_id": APPLICATION,
            "type": type,
            "version": 1,
            "data": data,
            "locale": locale,
            "channel": self.channels[channel],
            "app_permissions": str(self._permissions(channel).value),
            "attachment_size_limit": 10 << 20,
            **more,
        }
        if guild := self.channels[channel].get("guild_id"):
            permissions = str(discord.Permissions(manage_channels=manager).value)
            payload |= {"guild_id": guild, "member": _member(user) | {"permissions": permissions}}
        else:
            payload["user"] = _user(user)
        await self.emit("INTERACTION_CREATE", payload)
        return interaction

    # REST

    async def _rest(self, request):
        method, path = request.method, "/" + request.match_info["path"]
        body, files = await _read(request)
        self.requests.append((method, path, body))
        headers = {"Content-Type": "application/json", "Via": "1.1 google"}
        try:
            if not path.startswith(("/webhooks", "/interactions")):
                if request.headers.get("Authorization") != f"Bot {TOKEN}":
                    raise Refusal(401)
                self._count(method, path, headers)
            self._inject(method, path, body, after=False)
            result = await self._route(method, path.strip("/").split("/"), body, files)
            self._inject(method, path, body, after=True)
        except Refusal as refusal:
            if refusal.status == NEVER:
                await asyncio.Event().wait()
            text = json.dumps(refusal.body)
            return web.Response(status=refusal.status, body=text.encode(), headers=headers)
        if result is None:
            return web.Response(status=204)
        return web.Response(body=json.dumps(result).encode(), headers=headers)

    def _inject(self, method, path, body, after):
        for fault in self._faults:
            applies = (fault.method, fault.after) == (method, after) and re.search(fault.path, path)
            if applies and fault.times > 0 and (fault.when is None or fault.when(body)):
                fault.times -= 1
                raise fault.refusal

    def _count(self, method, path, headers):
        if not self.rate_limits:
            return
        now = time.monotonic()
        buckets = [("global", 50, 1)]
        if method == "POST" and path.endswith("/messages"):
            buckets.append((path, 5, 5))
        for name, limit, seconds in buckets:
            window = self._windows[name]
            while window and window[0] <= now - seconds:
                window.popleft()
            if len(window) >= limit:
                self.rate_limited += 1
                wait = window[0] + seconds - now
                raise Refusal(429, retry_after=wait, **{"global": name == "global"})
            window.append(now)
            if name != "global":
                headers["X-RateLimit-Bucket"] = "messages"
                headers["X-RateLimit-Limit"] = str(limit)
                headers["X-RateLimit-Remaining"] = str(limit - len(window))
                headers["X-RateLimit-Reset-After"] = str(seconds)

    async def _route(self, method, path, body, files):
        match [method, *path]:
            case ["GET", "users", "@me"]:
                return _user(BOT)
            case ["GET", "oauth2", "applications", "@me"]:
                about = {"name": "Pit Wall", "description": "", "icon": None, "verify_key": ""}
                access = {"bot_public": True, "bot_require_code_grant": False, "owner": _user("1")}
                return {"id": APPLICATION, **about, **access, **self.application}
            case ["PUT", "applications", _, "commands"]:
                self._check([problem for one in body for problem in command_problems(one)])
                self.commands = body
                return body
            case ["GET", "guilds", guild]:
                if guild not in self.guilds:
                    raise Refusal(404, 10004)
                return self._guild(guild)
            case ["GET", "channels", channel]:
                self._require(channel)
                return self.channels[channel]
            case ["POST", "channels", channel, "typing"]:
                return self._require(channel, "send_messages")
            case ["POST", "channels", channel, "messages"]:
                return await self._create_message(channel, body, files)
            case ["PATCH", "channels", channel, "messages", id]:
                self._require(channel)
                self._check(message_problems(body, files))
                if not (found := [one for one in self.history[channel] if one["id"] == id]):
                    raise Refusal(404, 10008)
                _fill(found[0], body, files)
                return found[0]
            case ["POST", "channels", channel, "messages", message, "threads"]:
                return await self._create_thread(channel, message, body)
            case ["POST", "interactions", _, token, "callback"]:
                return self._acknowledge(self.interactions[token], body)
            case [_, "webhooks", _, token, *rest]:
                return self._respond(method, self.interactions[token], rest, body, files)
        self.violations.append(f"no route {method} {path}")
        raise Refusal(404)

    async def _create_message(self, channel, body, files):
        self._require(channel, "send_messages", *["attach_files"] * bool(files))
        self._check(message_problems(body, files))
        may = self._permissions(channel)
        if "message_reference" in body and not may.read_message_history:
            raise Refusal(400, 160002)
        if body.get("enforce_nonce") and body["nonce"] in self._nonces:
            self.repeats += 1
            return self._nonces[body["nonce"]]
        message = self._nonces[body.get("nonce")] = self._message(channel, _user(BOT))
        _fill(message, body if may.embed_links else body | {"embeds": []}, files)
        await self.emit("MESSAGE_CREATE", message)
        return message

    async def _create_thread(self, channel, id, body):
        self._require(channel, "create_public_threads")
        if self.channels[channel]["type"] != TEXT:
            raise Refusal(400, 50024)
        message = next((one for one in self.history[channel] if one["id"] == id), None)
        if message is None or message["flags"] & EPHEMERAL:
            raise Refusal(404, 10008)
        if id in self.channels:
            raise Refusal(400, 160004)
        self._check([] if 1 <= len(body["name"]) <= 100 else ["thread name"])
        message["flags"] |= HAS_THREAD
        return self.channels[await self.add_thread(channel, BOT, id, body["name"])]

    def _acknowledge(self, interaction, body):
        if interaction.callback:
            raise Refusal(400, 40060)
        if time.monotonic() - interaction.sent > self.deadline:
            raise Refusal(404, 10062)
        data = body.get("data") or {}
        if body["type"] == 8:
            choices = data["choices"]
            fits = len(choices) <= 25 and all(0 < len(one["name"]) <= 100 for one in choices)
            self._check([] if fits else ["choices"])
        elif body["type"] in (4, 5):
            flags = data.get("flags", 0) | LOADING
            interaction.message = self._message(
                interaction.channel, _user(BOT), flags=flags, webhook_id=APPLICATION
            )
            if body["type"] == 4:
                self._check(message_problems(data, {}))
                _fill(interaction.message, data, {})
        interaction.callback = body
        return {"interaction": {"id": interaction.id, "type": 2}}

    def _respond(self, method, interaction, rest, body, files):
        if not interaction.callback:
            raise Refusal(404, 10015)
        if time.monotonic() - interaction.sent > 15 * 60:
            raise Refusal(401, 50027)
        message = interaction.message
        if rest and message not in self.history[interaction.channel]:
            raise Refusal(404, 10008)
        if method == "DELETE":
            return self.history[interaction.channel].remove(message)
        self._check(message_problems(body, files))
        if not rest:
            message = self._message(interaction.channel, _user(BOT), flags=body.get("flags", 0))
        _fill(message, body, files)
        return message

    def _check(self, problems):
        if problems:
            self.violations += problems
            raise Refusal(400, 50035, "Invalid Form Body")

    def _require(self, channel, *permissions):
        if channel not in self.channels:
            raise Refusal(404, 10003)
        may = self._permissions(channel)
        if not may.view_channel:
            raise Refusal(403, 50001)
        if self.channels[channel]["type"] == THREAD:
            may.send_messages = may.send_messages_in_threads
        if not all(getattr(may, name) for name in permissions):
            raise Refusal(403, 50013)

    def _permissions(self, id):
        channel = self.channels.get(self.channels[id].get("parent_id") or id, {})
        if channel.get("type") == DM:
            return discord.Permissions(INVITED.value)
        if channel.get("guild_id") not in self.guilds:
            return discord.Permissions.none()
        return discord.Permissions(
            INVITED.value & ~int(channel["permission_overwrites"][0]["deny"])
        )

    def _add_channel(self, type, **fields):
        channel = {"id": self._id(), "type": type, "name": "f1", "position": 0, **fields}
        self.channels[channel["id"]] = channel
        return channel["id"]

    def _message(self, channel, author, **fields):
        message = {"id": self._id(), "channel_id": channel, "author": author, "type": 0}
        message |= {"content": "", "flags": 0, "embeds": [], "components": [], "attachments": []}
        if guild := self.channels[channel].get("guild_id"):
            message |= {"guild_id": guild, "member": {"roles": [], "flags": 0}}
        message |= {"mentions": [], "mention_roles": [], **fields}
        self.history[channel].append(message)
        return message

    def _id(self):
        return str(next(self._ids))


def _fill(message, body, files):
    """Write a message, and work out whom it pings as Discord would."""
    message.update({key: body[key] for key in ("content", "embeds", "components") if body.get(key)})
    message["flags"] &= ~LOADING
    message["replies_to"] = body.get("message_reference", {}).get("message_id")
    message["attachments"] = [
        {**file, "size": len(files[file["filename"]]), "url": "", "proxy_url": ""}
        for file in body.get("attachments", ())
    ]
    allowed = body.get("allowed_mentions", {"parse": ["everyone", "roles", "users"]})
    content, parse = message["content"], allowed.get("parse", ())
    roles = [*map(str, allowed.get("roles", ()))]
    message["mention_everyone"] = "everyone" in parse and bool(
        re.search("@everyone|@here", content)
    )
    message["mention_roles"] = [
        id for id in re.findall(r"<@&(\d+)>", content) if "roles" in parse or id in roles
    ]
    message["mentions"] = [
        _user(id) for id in re.findall(r"<@!?(\d+)>", content) if "users" in parse
    ]


def _readable(message, intents):
    """Without the intent, only DMs and mentions have content, and not a reply to a command's."""
    if intents & CONTENT_INTENT or "guild_id" not in message or message["author"]["id"] == BOT:
        return True
    if f"<@{BOT}>" in message["content"]:
        return True
    quoted = message.get("referenced_message")
    return bool(quoted and quoted["author"]["id"] == BOT and "webhook_id" not in quoted)


async def _read(request):
    if request.content_type != "multipart/form-data":
        return (await request.json() if request.can_read_body else {}), {}
    form = await request.post()
    files = {
        part.filename: part.file.read() for name, part in form.items() if name != "payload_json"
    }
    return json.loads(form["payload_json"]), files


def _user(id):
    name = "Pit Wall" if id == BOT else f"fan{id}"
    return {"id": id, "username": name, "discriminator": "0", "avatar": None, "bot": id == BOT}


def _member(id):
    return {"user": _user(id), "roles": [], "flags": 0, "joined_at": LONG_AGO}
