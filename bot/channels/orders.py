"""Read what a command asks for, from Slack's free text or Discord's typed options."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any
from zoneinfo import ZoneInfo

from bot.chat import Command
from bot.commands.registry import CHANNEL_OPTIONS
from bot.commands.words import meaning, switch
from bot.store.channels import MAX_MINUTES, MAX_SPOILER_HOURS, SESSIONS
from pitwall.archive.track.viewpoint import MAX_DELAY_SECONDS
from pitwall.cards.wording import languages
from pitwall.errors import PitWallError

MAX_LENGTH = 300
SPOILERS_ON = 24
"""Hours, for `spoilers on`."""

_AMOUNT = re.compile(r"([0-9]{1,9}) ?([^\W\d]*)")
# In Portuguese and Spanish, a ping and a mention are the same word.
_REPLIES = {"mentions": "mentions", "ping": "mentions", "threads": "threads", "all": "threads"}


class BadOrder(Exception):
    """`about` names the option, or is `word` or `length`; `typed` is what could not be read."""

    def __init__(self, about: str, typed: str = "") -> None:
        super().__init__(about)
        self.about = about
        self.typed = typed if len(typed) <= 40 else f"{typed[:39]}…"


def read(command: Command, zone: Callable[[str], ZoneInfo]) -> dict[str, Any]:
    """Return the `Channel` fields that a command names, or raise `BadOrder`."""
    if any(len(text) > MAX_LENGTH for text in (command.words, *command.options.values())):
        raise BadOrder("length")
    typed: dict[str, str] = {}
    for name, value in _pairs(command.words):
        typed[name] = f"{typed.get(name, '')} {value}".strip() if name == "sessions" else value
    # In free text, a group is only a word: the platform passes a real one as an option.
    if "ping" in typed and "ping" not in command.options and not _is_off(typed["ping"]):
        raise BadOrder("ping", typed["ping"])
    readers: dict[str, Callable[[str], object]] = {
        "sessions": _sessions,
        "minutes": _minutes,
        "debrief": switch,
        "live": switch,
        "delay": _delay,
        "ping": _ping,
        "spoilers": _spoilers,
        "language": _language,
        "timezone": lambda text: None if _is_off(text) else zone(text).key,
        "replies": _replies,
    }
    wanted = {}
    for name, value in _with_live_apart(typed | dict(command.options)).items():
        if name not in readers:
            raise BadOrder("word", name)
        try:
            wanted[name] = readers[name](value.strip())
        except (ValueError, PitWallError):
            raise BadOrder(name, value) from None
    return wanted


def _with_live_apart(options: dict[str, str]) -> dict[str, str]:
    """In Discord, "live" is often typed among the sessions."""
    pieces = re.split(r"([\s,]+)", options.get("sessions", ""))
    if "live" not in map(meaning, pieces):
        return options
    rest = "".join(piece for piece in pieces if meaning(piece) != "live").strip(" ,")
    others = {name: value for name, value in options.items() if name != "sessions"}
    return {
        "live": "on",
        **others,
        **({"sessions": re.sub(r"\s*,[\s,]*", ",", rest)} if rest else {}),
    }


def _pairs(text: str) -> Iterator[tuple[str, str]]:
    """Split free text into options. Sessions and a number of minutes need no name before them."""
    words = [word for word in re.split(r"[\s,;=]+|(?<=[^\W\d]):", text.rstrip(" .!")) if word]
    # Before "vivo", "en" is no language.
    words = [
        w
        for w, after in pairwise([*words, ""])
        if not (after and meaning(f"{w}-{after}") == "live")
    ]
    words = [word for word in words if meaning(word) != "filler"]
    while words:
        word = words.pop(0)
        meant = meaning(word)
        if meant in (*SESSIONS, "all"):
            yield "sessions", word
        elif _AMOUNT.fullmatch(word):
            yield "minutes", _with_unit(word, words)
        elif (
            meant == "off"
            and words
            and meaning(words[0]) in ("debrief", "live", "delay", "ping", "spoilers")
        ):
            yield meaning(words.pop(0)), word
        elif meant in ("debrief", "live"):
            yield meant, words.pop(0) if words and meaning(words[0]) in ("on", "off") else "on"
            if meant == "live" and len(words) == 1 and words[0].isdecimal():
                yield "delay", words.pop()
        elif meant == "timezone":
            name = []
            while words and meaning(words[0]) not in (*CHANNEL_OPTIONS, *SESSIONS, "all"):
                name.append(words.pop(0))
            yield meant, " ".join(name)
        elif meant in CHANNEL_OPTIONS:
            yield meant, _with_unit(words.pop(0), words) if words else ""
        else:
            raise BadOrder("word", word)


def _with_unit(word: str, rest: list[str]) -> str:
    if word.isdecimal() and rest and meaning(rest[0]) in ("seconds", "minutes", "hours", "days"):
        # In "spoilers 12 minutes 15", the word belongs to the number after it.
        names_next = len(rest) > 1 and rest[1].isdecimal()
        return word if names_next else f"{word} {rest.pop(0)}"
    return word


def _sessions(text: str) -> tuple[str, ...]:
    if _is_off(text):
        return ()
    # Between commas, "sprint qualifying" is one session.
    pieces = text.split(",")
    words = [
        w
        for piece in pieces
        for w in ([piece] if "," in text and meaning(piece) else piece.split())
    ]
    named = {*map(meaning, words)} - {"filler"}
    if not named or not named <= {*SESSIONS, "all"}:
        raise ValueError
    return tuple(session for session in SESSIONS if named & {session, "all"})


def _minutes(text: str) -> int:
    return _amount(text, {"": 1, "minutes": 1, "hours": 60, "days": 1440}, 1, MAX_MINUTES)


def _delay(text: str) -> int:
    units = {"": 1, "seconds": 1, "minutes": 60}
    return 0 if _is_off(text) else _amount(text, units, 0, MAX_DELAY_SECONDS)


def _spoilers(text: str) -> int:
    if meaning(text) in ("on", "off"):
        return SPOILERS_ON * switch(text)
    return _amount(text, {"": 1, "hours": 1, "days": 24}, 0, MAX_SPOILER_HOURS)


def _amount(text: str, units: dict[str, int], least: int, most: int) -> int:
    found = _AMOUNT.fullmatch(text)
    if not found or (unit := found[2] and (meaning(found[2]) or "?")) not in units:
        raise ValueError
    if not least <= (amount := int(found[1]) * units[unit]) <= most:
        raise ValueError
    return amount


def _ping(text: str) -> str | None:
    if not (text.isascii() and text.isalnum()):
        raise ValueError
    return None if _is_off(text) else text


def _language(text: str) -> str | None:
    if _is_off(text):
        return None
    code = meaning(text) or re.split("[-_]", text.lower())[0]
    if code not in languages():
        raise ValueError
    return code


def _replies(text: str) -> str:
    if (meant := meaning(text)) not in _REPLIES:
        raise ValueError
    return _REPLIES[meant]


def _is_off(word: str) -> bool:
    return meaning(word) == "off"
