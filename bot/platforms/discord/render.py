"""A reply as Discord messages: nearly always one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import discord

from bot.chat import Outgoing
from bot.platforms.discord import limits, markup
from bot.platforms.discord.buttons import button_rows
from bot.platforms.discord.markup import Block
from pitwall.cards.reply import Button, Card, Chart
from pitwall.cards.wording import wording

RED = 0xE10600
_ROOM = limits.CONTENT - 100
"""Leaves room for the line that links to the thread."""
_FOOTER = 500


@dataclass
class Page:
    content: str = ""
    embeds: list[discord.Embed] = field(default_factory=list)
    charts: dict[str, Chart] = field(default_factory=dict)
    """By file name."""
    buttons: tuple[tuple[Button, ...], ...] = ()
    ping: str | None = None


@dataclass(frozen=True)
class Asked:
    """Shown above an answer to a command, which unlike a message leaves no trace in the channel."""

    name: str
    text: str


def render(
    outgoing: Outgoing, asked: Asked | None = None, *, embeds: bool = True, charts: bool = True
) -> list[Page]:
    reply, hidden = outgoing.reply, outgoing.spoiler is not None
    cards = [card if charts else replace(card, chart=None) for card in reply.cards]
    opening = _opening(outgoing, asked)
    lead = markup.prose(reply.lead, reply.moments)
    if not embeds:
        blocks = [lead, *(block for card in cards for block in _whole_card(card, hidden))]
        pages = _text_pages(opening, blocks, hidden)
    elif hidden:
        # A notification previews the content, so even the lead goes into an embed.
        pages = [Page(opening)]
        for blocks in [[lead], *(_whole_card(card, hidden) for card in cards)]:
            for text in markup.pack(blocks, limits.DESCRIPTION, hidden):
                _add(pages, discord.Embed(description=text, colour=RED))
    else:
        first, *overflow = _text_pages(opening, [lead], hidden)
        pages = [first]
        for page in overflow:
            _add(pages, discord.Embed(description=page.content, colour=RED))

    for number, card in enumerate(cards, 1):
        # An embed would show a spoiler's image, and alt text is read out before the reveal.
        name = f"{'SPOILER_' * hidden}chart{number}.png"
        if embeds and not hidden:
            for embed in _embeds(card, name):
                _add(pages, embed)
        if card.chart:
            alt = wording(reply.language)("discord.hidden_chart") if hidden else card.chart.alt
            pages[-1].charts[name] = replace(card.chart, alt=markup.clip(alt, limits.ALT_TEXT))
    if not hidden:
        # A label cannot be hidden, and may name the winner.
        pages[-1].buttons = button_rows([reply.buttons, *(card.buttons for card in cards)])
    pages[0].ping = outgoing.ping
    return pages


def thread_name(outgoing: Outgoing) -> str:
    """Name a thread from words that give no result away, which a question or a lead may."""
    titles = [] if outgoing.spoiler is not None else [card.title for card in outgoing.reply.cards]
    names = [outgoing.heading, *titles, wording(outgoing.reply.language)("discord.thread")]
    return markup.clip(" ".join(next(filter(str.strip, names)).split()), limits.THREAD_NAME)


def _opening(outgoing: Outgoing, asked: Asked | None) -> str:
    hidden = outgoing.spoiler is not None
    lines = [f"<@&{outgoing.ping}>" if outgoing.ping else ""]
    if asked:
        question = markup.line(asked.text, 300) or "…"
        question = markup.hide(question) if hidden else question
        lines.append(f"> **{markup.line(asked.name, 40)}:** {question}")
    if hidden:
        heading = outgoing.heading or wording(outgoing.reply.language)("discord.hidden")
        lines.append(f"**{markup.line(heading, 200)}**")
    return "\n".join(filter(None, lines))


def _text_pages(opening: str, blocks: list[Block], hidden: bool) -> list[Page]:
    first, *rest = markup.pack(blocks, _ROOM - markup.size(opening) - 1, hidden) or [""]
    return [Page(f"{opening}\n{first}".strip()), *map(Page, rest)]


def _embeds(card: Card, chart_name: str) -> Iterator[discord.Embed]:
    texts = markup.pack(_body(card, hidden=False), limits.DESCRIPTION) or [""]
    for number, text in enumerate(texts, 1):
        embed = discord.Embed(description=text or None, colour=RED)
        if number == 1:
            embed.title = markup.clip(markup.line(card.title), limits.TITLE)
        if number == len(texts) and card.source:
            embed.set_footer(text=markup.clip(card.source, _FOOTER))
        if number == len(texts) and card.chart:
            embed.set_image(url=f"attachment://{chart_name}")
        yield embed


def _whole_card(card: Card, hidden: bool) -> list[Block]:
    source = Block((f"*{markup.line(card.source)}*",) if card.source.strip() else ())
    return [Block((markup.bold(card.title),)), *_body(card, hidden), source]


def _body(card: Card, hidden: bool) -> list[Block]:
    table = [markup.table(card.table, hidden)] if card.table else []
    return [*table, *map(markup.prose, card.notes)]


def _add(pages: list[Page], embed: discord.Embed) -> None:
    together = [*pages[-1].embeds, embed]
    texts = [
        text or "" for one in together for text in (one.title, one.description, one.footer.text)
    ]
    if len(together) > limits.EMBEDS or sum(map(markup.size, texts)) > limits.EMBEDS_TOTAL:
        pages.append(Page())
    pages[-1].embeds.append(embed)
