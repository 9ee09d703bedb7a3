import io
import json
import logging

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from structlog.contextvars import bound_contextvars

from bot import logs

ENVIRONMENT = {
    "GOOGLE_API_KEY": "gemini-key-value",
    "SLACK_SIGNING_SECRET": "signing-value",
    "DISCORD_TOKEN": "discord.token/value",
    "PITWALL_DATABASE_URL": "postgresql://pitwall:p%40ss-value@db/pitwall",
    "PITWALL_MODEL": "gemini-flash-latest",
}


def logged(style, message, **extra):
    stream = io.StringIO()
    handler = logging.StreamHandler(stream)
    handler.setFormatter(logs.formatter(style, ENVIRONMENT))
    log = logging.Logger("bot.test")
    log.addHandler(handler)
    try:
        raise ValueError(message)
    except ValueError:
        log.exception("Failed: %s", message, extra={"detail": message, **extra})
    return stream.getvalue()


def test_an_event_is_one_json_line_with_its_context_and_traceback():
    with bound_contextvars(question=7):
        event = json.loads(logged("json", "boom", reference="1a2b"))

    assert event["event"] == "Failed: boom"
    assert (event["level"], event["reference"], event["question"]) == ("error", "1a2b", 7)
    assert event["exception"].startswith("Traceback")


@pytest.mark.parametrize("style", ["json", "text"])
@pytest.mark.parametrize(
    "text",
    [
        "gemini-key-value and signing-value",
        "discord.token/value or discord.token%2Fvalue",
        "p@ss-value or p%40ss-value",
        "postgres://someone:other-value@db/pitwall",
        "https://discord.com/api/v10/webhooks/123/aW50-value/messages/@original",
        "https://discord.com/api/v10/interactions/123/aW50-value/callback",
        "https://hooks.slack.com/commands/T01/4567/abc-value",
        "wss://wss.slack.com/link/?ticket=abc-value&app_id=1",
        "https://example.test/v1?key=abc-value",
        "xoxb-123-456-value",
    ],
)
def test_secrets_are_hidden_in_the_message_its_fields_and_the_traceback(style, text):
    output = logged(style, text)

    assert "value" not in output
    assert output.count("[hidden]") >= 3


def test_ordinary_settings_and_urls_stay_readable():
    text = "gemini-flash-latest at http://127.0.0.1:3000/ergast/f1/2024?limit=100"

    assert text in logged("text", text)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.text(st.sampled_from('a "\\\n\r\x0b\x1b\x85\u2028')))
def test_no_text_can_forge_a_line(text):
    forged = f"{text}2026-07-26T13:00:00Z info    Answered"

    assert len(logged("json", forged).splitlines()) == 1
    lines = logged("text", forged).splitlines()
    assert all(line.startswith("  | ") for line in lines[1:])
    assert "\x1b" not in "".join(lines)
