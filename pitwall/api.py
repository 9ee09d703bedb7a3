"""What Pit Wall offers to other programs. `docs/api.md` describes it."""

from pitwall.cards.reply import Reply, ToolCall
from pitwall.cards.text import reply_text
from pitwall.core import Core, open_core
from pitwall.settings import Settings, SettingsError
from pitwall.turns import Answer, Question, Turn

__all__ = [
    "Answer",
    "Core",
    "Question",
    "Reply",
    "Settings",
    "SettingsError",
    "ToolCall",
    "Turn",
    "open_core",
    "reply_text",
]
