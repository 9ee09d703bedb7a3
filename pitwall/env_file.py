"""Read a `.env` file as people really save it.

python-dotenv is not used: it skips a line that it cannot parse, lets an unclosed quote swallow the
lines below, and reads the `\\n` of a quoted Windows path as a line break.
"""

import json
import os
import re
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path

OURS = re.compile(
    r"PITWALL_\w+|(?:SLACK_BOT|SLACK_APP|DISCORD)_TOKEN|SLACK_SIGNING_SECRET"
    r"|(?:GOOGLE|GEMINI|OPENAI)_API_KEY|ADK_MAX_LLM_CALLS|OPENF1_(?:USERNAME|PASSWORD)",
    re.IGNORECASE,
)
"""The file may hold other programs' variables too, whose values are not ours to judge."""

_MAX_BYTES = 1_000_000
# Byte-order marks, the zero-width characters of a copied web page, and DOS's end of file.
_INVISIBLE = re.compile("[\0\x1a\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]")
_COMMAND = re.compile(r"(?:export|setx?)\s+(?![\s=])|\$env:", re.IGNORECASE)
_ASSIGNMENT = re.compile(r"([A-Za-z_][\w.-]*)\s*(?:=|:(?!//))\s*(.*)")
# Not another program's: a name of ours, text in a second encoding, a lone address or token.
_BROKEN = (
    rf"\b(?i:{OURS.pattern})|^(?:PITWALL|SLACK|DISCORD|GOOGLE|GEMINI|OPENAI) |^[^ -~]{{6}}"
    r"|^(?:Bot )?(?:(?=.*\d)[\w.]+-\S+|\w+://\S+|(?=.*[a-z])(?=.*[A-Z])[\w.-]{20,}|[\da-f]{32})$"
)
_QUOTES = ('"“”„«»', "'‘’‚", "`")
_COMMENT = re.compile(r"(?:^|\s)#.*")
_REFERENCE = re.compile(r"\$\{(\w+)\}|^\$([A-Z_]+)\b|^%(\w+)%")
_PLACEHOLDER = re.compile(
    r"<[^<>]*>|(?<![./\\])\.\.\.$|…$|^change[-_ ]?me$"
    r"|\b(?:your|paste|insert)[-_ ][a-z_ -]{0,30}(?:token|key|secret|here)(?![a-z])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Fault:
    """Something that stops the file from being used. The message never shows a value."""

    message: str
    name: str = ""
    """The variable that it spoils, if that is known."""


@dataclass
class EnvFile:
    path: Path
    found: bool = False
    values: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What was worked round, for `pitwall doctor`."""

    def at(self, line: int) -> str:
        return f"{self.path}, line {line}"


def read_env_file(path: Path) -> EnvFile:
    """Read the file, or else the `.txt` that Notepad made of it. It need not exist."""
    saved, notepad = EnvFile(path), path.with_name(f"{path.name}.txt")
    if os.path.isfile(notepad):  # noqa: PTH113 - Path's raises in a folder closed to this user
        if os.path.isfile(path):  # noqa: PTH113
            saved.notes.append(f"{notepad} is not read, as there is a {path}: keep one of them")
        else:
            saved = EnvFile(notepad, notes=[f"{notepad} is read, but rename it to {path.name}"])
    try:
        with saved.path.open("rb") as file:
            content = file.read(_MAX_BYTES + 1)
    except IsADirectoryError:
        saved.notes.append(f"{path} is a folder, so no settings are read from it")
    except OSError as error:
        if os.path.lexists(saved.path):
            saved.faults.append(Fault(f"cannot read {saved.path}: {error.strerror}"))
    else:
        saved.found = True
        if len(content) > _MAX_BYTES:
            saved.faults.append(Fault(f"{saved.path} is over 1 MB, so it is not a settings file"))
        elif content.startswith((b"{\\rtf", b"PK\x03\x04")):
            saved.faults.append(Fault(f"{saved.path} is rich text; save it as plain text"))
        else:
            # Exact for Unicode, where a guesser of charsets garbles files this short.
            _parse(content.decode(json.detect_encoding(content), "replace"), saved)
    return saved


def tidy(value: str) -> str:
    """Strip what `docker run --env-file` or a sourced Windows file leaves round a value."""
    value = _INVISIBLE.sub("", value).strip()
    quotes = _opening(value)
    return value[1:-1].strip() if len(value) > 1 and value[-1] in quotes else value


def _parse(text: str, saved: EnvFile) -> None:
    lines = deque(enumerate(re.split(r"\r*\n|\r", _INVISIBLE.sub("", text)), 1))
    unfilled = []
    while lines:
        number, line = lines.popleft()
        line = line.strip()
        if not line or line.startswith(("#", ";", "//")):
            continue
        # cmd.exe keeps the quotes of `echo "A=b"`, and takes them in `set "A=b"`.
        line = tidy(line[command.end() :] if (command := _COMMAND.match(line)) else line)
        if not (assignment := _ASSIGNMENT.fullmatch(line)):
            problem = f"{saved.at(number)}: expected NAME=value; mend it, or start it with #"
            if re.search(_BROKEN, tidy(_COMMENT.sub("", line))):
                saved.faults.append(Fault(problem, "".join(OURS.findall(line)[:1])))
            else:
                saved.notes.append(f"{saved.at(number)}: not NAME=value, so it is passed over")
            continue
        name, raw = assignment.groups()
        if not OURS.fullmatch(name):
            if not _skip_to_closing_quote(raw, lines):
                saved.notes.append(f"{saved.at(number)}: the quote is never closed")
            _keep(saved, number, name, tidy(_COMMENT.sub("", raw)))
            continue
        name = name.upper()
        try:
            value = _value(raw, saved)
        except ValueError as problem:
            saved.faults.append(Fault(f"{saved.at(number)}: {name} {problem}", name))
            continue
        if _PLACEHOLDER.search(value):
            mend = "put the real value there, without < >, or delete the line"
            unfilled.append(Fault(f"{saved.at(number)}: {name} holds a placeholder; {mend}", name))
        else:
            _keep(saved, number, name, value)
    filled = {*saved.values, *os.environ}
    saved.faults += [fault for fault in unfilled if fault.name not in filled]


def _skip_to_closing_quote(raw: str, lines: deque[tuple[int, str]]) -> bool:
    """Pass over another program's value of several lines, but never over a line of ours."""
    quotes, line = set(_opening(raw)), raw[1:]
    while quotes and quotes.isdisjoint(line):
        if not lines or OURS.search(lines[0][1]):
            return False
        _, line = lines.popleft()
    return True


def _keep(saved: EnvFile, number: int, name: str, value: str) -> None:
    if not value:
        return
    if saved.values.get(name, value) != value and OURS.fullmatch(name):
        saved.notes.append(
            f"{saved.at(number)}: {name} replaces the value on line {saved.lines[name]}; "
            "delete one of them"
        )
    saved.values[name], saved.lines[name] = value, number


def _value(raw: str, saved: EnvFile) -> str:
    if quotes := _opening(raw):
        quoted = re.fullmatch(rf".([^{quotes}]*)[{quotes}][\s;,]*(?:#.*)?", raw)
        if not quoted:
            raise ValueError("has a quote that is not closed, or text after the closing quote")
        value = quoted[1].strip()
    else:
        value = _COMMENT.sub("", raw).rstrip(";, \t").strip()
        if _opening(value[-1:]):
            raise ValueError("has a closing quote and no opening one")
    if "\ufffd" in value:
        raise ValueError("has a character that cannot be read; save the file as UTF-8")
    if value.startswith("=") or re.search(rf"(?:{OURS.pattern})\s*=", value):
        raise ValueError("has a second = in it; write one NAME=value on each line")

    def expand(reference: re.Match[str]) -> str:
        name = "".join(filter(None, reference.groups()))
        if not (known := os.environ.get(name) or saved.values.get(name)):
            raise ValueError("refers to a variable that is not set; write the value itself")
        return known

    return value if raw.startswith("'") else _REFERENCE.sub(expand, value)


def _opening(text: str) -> str:
    """Return the quotes that can close the one that starts this text."""
    return next((quotes for quotes in _QUOTES if text.startswith(tuple(quotes))), "")
