"""A race's events in words."""

from collections.abc import Sequence

from pitwall.cards.wording import Wording
from pitwall.f1.track.events import Event
from pitwall.f1.track.rows import Recording
from pitwall.tools.track import for_reason, sanction_in_words
from pitwall.tools.tyres import tyre_name
from pitwall.tools.views import short_names

_PASSING = ("stop", "ending", "green", "flag")
"""Not worth telling late."""
_MOST_IN_A_SUMMARY = 25


def comment(event: Event, recording: Recording, say: Wording) -> str:
    names = [recording.driver(car).name for car in event.cars]
    blanks: dict[str, object] = dict(zip(("driver", "other"), names, strict=False))
    key: str = event.kind
    match event.kind:
        case "start" | "flag" if not names:
            key += "_unnamed"
        case "lead" if len(names) == 1:
            key = "lead_unknown"
        case "green":
            key = f"green_{event.flag}"
        case "stop":
            key += "_for_tyres" * bool(event.compound)
            blanks |= {"position": say.ordinal(event.position or 0)}
            blanks |= {"tyres": tyre_name(event.compound, say)}
        case "retirement":
            key += "" if event.laps else "_at_once"
            blanks |= {"count": event.laps}
        case "penalty" if event.penalty:
            blanks |= {"penalty": sanction_in_words(event.penalty, say)}
            blanks |= {"reason": for_reason(event.penalty.reason, say)}
        case "finish":
            key += "" if names else "_unnamed"
            blanks |= {"order": ", ".join(f"{n}. {x}" for n, x in enumerate(short_names(names), 1))}
    return say(f"live.post.{key}", lap=event.lap, **blanks)


def summary(events: Sequence[Event], recording: Recording, say: Wording) -> str:
    """Sum up what is too old to post as news."""
    last_lead = next((event for event in reversed(events) if event.kind == "lead"), None)
    kept = [e for e in events if e.kind not in _PASSING and (e.kind != "lead" or e is last_lead)]
    # The last word on a safety car is worth having: without it, the car would seem to be out still.
    last_green = next((event for event in reversed(events) if event.kind == "green"), None)
    kept = [event for event in events if event in kept or event is last_green] or [*events]
    lines = [f"• {comment(event, recording, say)}" for event in kept[-_MOST_IN_A_SUMMARY:]]
    return "\n".join([say("live.post.summary", lap=max(event.lap for event in events)), *lines])
