"""A tool about what happened at one race weekend."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, ClassVar

from pitwall.errors import NotRunYet, PitWallError
from pitwall.f1.model import SessionKind
from pitwall.f1.names.places import place_key
from pitwall.tools.lookup import LAST, NEXT, RaceChoice
from pitwall.tools.tool import R, Tool
from pitwall.tools.topic import Scale, Topic


class RaceTool(Tool[R]):
    """Its method takes `season`, `race` and `round`."""

    scale = Scale.RACE
    session: ClassVar[SessionKind] = "race"
    """Unless its method takes a `session` too."""

    async def complete(self, args: Mapping[str, Any], timezone: str | None) -> dict[str, Any]:
        last = {} if args.get("race") or args.get("round") else {"race": "last"}
        return await super().complete({**args, **last}, timezone)

    async def instead(self, args: Mapping[str, Any], error: NotRunYet) -> NotRunYet:
        """Offer a race that the name may also mean: in 2026, Spain has Barcelona before Madrid."""
        others = (await self.choose(args)).others if "race" in args else ()
        run = [race for race in others if race.end <= self.clock.now()]
        if not run:
            return error
        advice = f"say so; the {run[-1].name} has been run there, so give that too"
        return error.but({"race": run[-1].name}, advice)

    async def asked(self, args: Mapping[str, Any]) -> Topic:
        where = {"race": args.get("race"), "round": args.get("round")}
        if "season" in args:
            with suppress(PitWallError):
                race = (choice := await self.choose(args)).race
                # A place as it was typed can mean another race in another year.
                typed = args.get("race") if choice.others and "round" not in args else None
                where = {"season": race.season, "race": typed or race.name, "round": race.round}
        if not any(where.values()) or place_key(where["race"] or "") in LAST | NEXT:
            return Topic(answered=False)
        where["session"] = args.get("session", self.session)
        return (await super().asked(args)).model_copy(update=where)

    async def choose(self, args: Mapping[str, Any]) -> RaceChoice:
        session = args.get("session", self.session)
        return await self.lookup.race(args["season"], args.get("round"), args.get("race"), session)
