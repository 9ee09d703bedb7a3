"""Structured logs: one event to a line, with no secret in it."""

import logging
import re
import sys
from collections.abc import Mapping
from typing import TextIO
from urllib.parse import quote, unquote

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from bot.settings import BotSettings

_HIDDEN = "[hidden]"
_SECRET_NAME = re.compile("TOKEN|SECRET|PASSWORD|(^|_)KEY", re.IGNORECASE)
_SHORTEST_SECRET = 6
"""Hiding a shorter value would shred ordinary words."""
_URL_PASSWORD = re.compile(r"(://[^\s:/@]*:)(\S+)(?=@)")
_TOKEN = re.compile(
    r"""(
        [?&](?:\w*(?:token|secret|key|ticket|password)|code|state)=
      | /(?:webhooks|interactions)/\d+/                  # Discord's interaction tokens
      | /(?:commands|actions|services|app)/T\w+/\w+/     # Slack's response URLs
      | \bx(?:ox[a-z]|app)-(?=\w{1,20}-)
      | \bBearer\ (?=[\w.-]{16})
    )[^\s&"'<>]+""",
    re.VERBOSE,
)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
# Below a warning, these log whole requests, with what users wrote.
_LIBRARIES_LEVEL = logging.WARNING


def configure(
    settings: BotSettings, environment: Mapping[str, str], stream: TextIO | None = None
) -> None:
    """Send all logging to standard error: as text on a terminal, and otherwise as JSON."""
    stream = stream or sys.stderr
    style = settings.log_format or ("text" if stream.isatty() else "json")
    handler = logging.StreamHandler(stream)
    handler.setFormatter(formatter(style, environment))
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    logging.basicConfig(handlers=[handler], level=max(level, _LIBRARIES_LEVEL), force=True)
    logging.captureWarnings(True)
    for ours in ("bot", "pitwall"):
        logging.getLogger(ours).setLevel(level)


def formatter(style: str, environment: Mapping[str, str]) -> logging.Formatter:
    render: Processor = structlog.processors.JSONRenderer() if style == "json" else _render_text
    return structlog.stdlib.ProcessorFormatter(
        foreign_pre_chain=[
            structlog.processors.TimeStamper(fmt="iso", key="time"),
            structlog.stdlib.add_log_level,
            structlog.stdlib.add_logger_name,
            structlog.contextvars.merge_contextvars,
            structlog.stdlib.ExtraAdder(),
        ],
        processors=[
            structlog.stdlib.ProcessorFormatter.remove_processors_meta,
            structlog.processors.format_exc_info,
            Redactor(environment),
            render,
        ],
    )


class Redactor:
    def __init__(self, environment: Mapping[str, str]) -> None:
        values = {value for name, value in environment.items() if _SECRET_NAME.search(name)}
        for value in environment.values():
            values.update(password for _, password in _URL_PASSWORD.findall(value))
        forms = {form for value in values for form in (value, unquote(value), quote(value, ""))}
        long_enough = (form for form in forms if len(form) >= _SHORTEST_SECRET)
        self._secrets = sorted(long_enough, key=len, reverse=True)

    def __call__(self, logger: WrappedLogger, method: str, event: EventDict) -> EventDict:
        return {
            name: value if isinstance(value, int | float | None) else self.redact(str(value))
            for name, value in event.items()
        }

    def redact(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, _HIDDEN)
        return _TOKEN.sub(rf"\1{_HIDDEN}", _URL_PASSWORD.sub(rf"\1{_HIDDEN}", text))


def _render_text(logger: WrappedLogger, method: str, event: EventDict) -> str:
    """Escape line breaks and indent the traceback, so that no text can pass for a log line."""
    traceback = event.pop("exception", "").splitlines()
    del event["logger"]
    head = f"{event.pop('time')[:19]}Z {event.pop('level'):<7} {event.pop('event')}"
    first = " ".join([head, *(f"{name}={value}" for name, value in event.items())])
    lines = [first, *(f"  | {line}" for line in traceback)]
    return "\n".join(_CONTROL.sub(lambda found: ascii(found[0])[1:-1], line) for line in lines)
