"""Buttons whose id holds their tool call, so that any process can serve a press."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Self

import discord

from bot.platforms.discord import limits
from bot.platforms.discord.markup import clip
from pitwall.cards.reply import Button, ToolCall

_PREFIX = "f1:"


class ToolButton(discord.ui.DynamicItem[discord.ui.Button[Any]], template=f"{_PREFIX}(.+)"):
    def __init__(self, button: Button, row: int | None = None) -> None:
        label = clip(button.label, limits.LABEL)
        super().__init__(discord.ui.Button(label=label, custom_id=_id(button)), row=row)
        self.button = button

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(Button(getattr(item, "label", None) or "", ToolCall.decode(match[1])))

    async def callback(self, interaction: discord.Interaction) -> None:
        # `dispatch` is undocumented, but discord.py builds this item and gives it only the client.
        interaction.client.dispatch("tool_button", interaction, self.button)


def button_rows(groups: Iterable[Sequence[Button]]) -> tuple[tuple[Button, ...], ...]:
    """Give each group a row, leaving out a button that repeats another or has too long an id."""
    seen: set[str] = set()
    rows = []
    for group in groups:
        fitting = {
            id: button
            for button in reversed(group)
            if len(id := _id(button)) <= limits.CUSTOM_ID and id not in seen
        }
        seen.update(fitting)
        if fitting:
            rows.append(tuple(reversed(fitting.values()))[: limits.BUTTONS_IN_A_ROW])
    return tuple(rows[: limits.BUTTON_ROWS])


def button_view(rows: Iterable[Sequence[Button]]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for button in row:
            view.add_item(ToolButton(button, number))
    return view


def _id(button: Button) -> str:
    return _PREFIX + button.call.encode()
