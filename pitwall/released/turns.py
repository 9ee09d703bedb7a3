"""Work out the topic of a turn that was stored without one, from the tools' JSON of the time."""

from typing import Any

from pydantic import ValidationError

from pitwall.cards.reply import ToolCall
from pitwall.f1.names.places import place_key
from pitwall.tools.arguments import usable
from pitwall.tools.fields import Kind
from pitwall.tools.lookup import LAST, NEXT
from pitwall.tools.registry import TOOLS
from pitwall.tools.topic import Scale, Topic, only
from pitwall.turns import StoredCall, Turn

_NARROWING = {"from_season", "to_season", "circuit", "nationality"}


def topic_of_turn(turn: Turn) -> Topic:
    return Topic.shared_by([*map(topic_of_call, calls_of(turn))])


def calls_of(turn: Turn) -> tuple[StoredCall, ...]:
    """A call that waits for its season has an empty result."""
    if turn.pending is None:
        return turn.tools
    asked = ToolCall.decode(turn.pending)
    return (StoredCall(name=asked.name, args=dict(asked.args), result={}, focus=asked.focus),)


def topic_of_call(stored: StoredCall) -> Topic:
    tool = next((tool for tool in TOOLS if tool.name == stored.name), None)
    if tool is None:
        return Topic(answered=False)
    (args, all_valid), result = usable(tool, stored.args), stored.result
    answered = bool(result) and "error" not in result
    drivers = args.get("drivers") or [*filter(None, map(args.get, ("driver", "contender")))]
    of_teams = "constructors" in (result.get("championship"), tool.command)
    try:
        return Topic(
            **_where(tool.scale, args, result),
            season=result.get("season") or args.get("season"),
            session="qualifying" if tool.command == "qualifying" else args.get("session"),
            championship="constructors" if of_teams else None,
            drivers=() if of_teams or not answered else tuple(drivers),
            position=args.get("position") or None,
            statistic=Kind.TITLES if "decided" in result else None,
            narrowed=bool(_NARROWING & args.keys()),
            answer=None if stored.focus or "team" in args else _placed(result, args),
            call=ToolCall(tool.name, args, stored.focus) if all_valid else None,
            answered=answered,
        )
    except ValidationError:  # A program may have stored anything as a result.
        return Topic(answered=False)


def _where(scale: Scale, args: dict[str, Any], result: dict[str, Any]) -> dict[str, Any]:
    typed = args.get("race") if place_key(args.get("race", "")) not in LAST | NEXT else None
    if "calendar" in result:
        return {"scale": Scale.CALENDAR}
    if scale is Scale.TABLE:
        staged = {"after_round", "race"} & args.keys()
        return {"scale": scale, "race": result.get("after_race", typed) if staged else None}
    named = result.get("weekend", result)
    race, round = named.get("race", typed), named.get("round", args.get("round"))
    known = scale is not Scale.RACE or race or round
    return {"scale": scale if known else None, "race": race, "round": round}


def _placed(result: dict[str, Any], args: dict[str, Any]) -> str | None:
    rows = result.get("results") or result.get("standings") or ()
    wanted = args.get("position") or 1
    return only(row.get("driver") for row in rows if row.get("position") == wanted)
