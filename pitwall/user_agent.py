"""How we name ourselves to a source."""

from importlib.metadata import version

HEADERS = {"User-Agent": f"pitwall-bot/{version('pitwall-bot')} (an F1 bot for Slack and Discord)"}
