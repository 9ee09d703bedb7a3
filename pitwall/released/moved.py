"""Serve modules that have moved from their old paths."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED: dict[str, str] = {
    "pitwall.agent.fact_check.fields": "pitwall.released.field_names",
    "pitwall.direct.follow_ups": "pitwall.released.grammar",
    "pitwall.direct.rules": "pitwall.released.grammar",
    "pitwall.direct.rules.career": (
        "pitwall.subjects.head_to_head.rule pitwall.subjects.records.rule"
    ),
    "pitwall.direct.rules.race": (
        "pitwall.subjects.results.rule pitwall.subjects.qualifying.rule pitwall.subjects.pace.rule "
        "pitwall.subjects.stops.rule pitwall.released.grammar"
    ),
    "pitwall.direct.rules.schedule": "pitwall.subjects.schedule.rule",
    "pitwall.direct.rules.season": "pitwall.subjects.standings.rule pitwall.subjects.title.rule",
    "pitwall.direct.thread": "pitwall.released.grammar",
    "pitwall.f1.records": "pitwall.released.records",
    "pitwall.jolpica.dump_zip": "pitwall.dump_zip",
    "pitwall.tools.drawings": (
        "pitwall.subjects.pace.chart pitwall.tools.positions_chart "
        "pitwall.subjects.standings.chart pitwall.subjects.stops.chart"
    ),
    "pitwall.tools.head_to_head": (
        "pitwall.subjects.head_to_head.facts pitwall.subjects.head_to_head.tool"
    ),
    "pitwall.tools.pace": "pitwall.subjects.pace.tool",
    "pitwall.tools.pace_facts": "pitwall.subjects.pace.facts",
    "pitwall.tools.qualifying": (
        "pitwall.subjects.qualifying.facts pitwall.subjects.qualifying.tool"
    ),
    "pitwall.tools.records": "pitwall.subjects.records.tool",
    "pitwall.tools.records_facts": "pitwall.subjects.records.facts",
    "pitwall.tools.records_view": "pitwall.subjects.records.view",
    "pitwall.tools.results": "pitwall.subjects.results.tool",
    "pitwall.tools.results_facts": "pitwall.subjects.results.facts",
    "pitwall.tools.results_view": "pitwall.subjects.results.view",
    "pitwall.tools.schedule": "pitwall.subjects.schedule.facts pitwall.subjects.schedule.tool",
    "pitwall.tools.standings": "pitwall.subjects.standings.tool",
    "pitwall.tools.standings_facts": "pitwall.tools.stage_facts pitwall.subjects.standings.facts",
    "pitwall.tools.standings_view": "pitwall.subjects.standings.view",
    "pitwall.tools.stops": "pitwall.subjects.stops.facts pitwall.subjects.stops.tool",
    "pitwall.tools.title": "pitwall.subjects.title.tool",
    "pitwall.tools.title_facts": "pitwall.subjects.title.facts",
    "pitwall.tools.title_view": "pitwall.subjects.title.view",
    "bot.alerts.channels": "bot.store.channels",
    "bot.alerts.commands": "bot.channels.changes",
    "bot.alerts.help": "bot.commands.help",
    "bot.alerts.once": "pitwall.shared_tasks",
    "bot.alerts.orders": "bot.channels.orders",
    "bot.alerts.schema": "bot.store.schema",
    "bot.alerts.spoilers": "bot.channels.spoilers",
    "bot.platforms.discord.courier": "bot.platforms.discord.sender",
    "bot.platforms.discord.pages": "bot.platforms.discord.render",
    "bot.platforms.discord.places": "bot.platforms.discord.access bot.platforms.discord.address",
    "bot.platforms.discord.platform": "bot.platforms.discord.adapter",
    "bot.platforms.discord.rest": "bot.platforms.discord.api",
    "bot.platforms.slack.blocks": "bot.platforms.slack.render",
    "bot.platforms.slack.intent": "bot.platforms.slack.messages bot.platforms.slack.commands",
    "bot.platforms.slack.pacing": "bot.platforms.slack.pacer",
    "bot.platforms.slack.transport": "bot.platforms.slack.connection",
}
"""An old module, and where its names are now. Of several modules, the last that has a name wins."""


def serve_old_paths() -> None:
    sys.meta_path.append(_OldPaths())


class _OldPaths(Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        return ModuleSpec(name, self, is_package=any(old.startswith(f"{name}.") for old in MOVED))

    def exec_module(self, module: ModuleType) -> None:
        homes = [*map(import_module, MOVED[module.__name__].split())]
        if len(homes) == 1 and not hasattr(module, "__path__"):
            # The very same module, so that setting one of its constants still has an effect.
            sys.modules[module.__name__] = homes[0]
            return
        for home in homes:
            vars(module).update({k: v for k, v in vars(home).items() if not k.startswith("__")})
