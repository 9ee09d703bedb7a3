"""What can be said of the weather."""

from collections.abc import Iterator

from pitwall.cards.wording import Wording
from pitwall.subjects.weather.facts import Conditions, Range
from pitwall.tools.picks import Clause, Picks, clause
from pitwall.tools.remarks import lap_ranges


def spread(values: Range, say: Wording) -> str:
    return "–".join(dict.fromkeys(map(say.number, (values.low, values.high))))


def _rain(result: Conditions, say: Wording) -> Iterator[Clause]:
    wet, laps = result.readings_with_rain, result.rain_on_laps or ()
    if result.is_raining_now or (result.is_raining_now is False and wet):
        yield clause("raining_now" if result.is_raining_now else "stopped")
    if wet == 0:
        yield clause("dry_after_rain" if result.rain_before_the_start else "dry")
    elif wet == 1:
        yield clause("one_reading", readings=result.readings)
    elif laps:
        yield clause("rain_on_laps", laps=lap_ranges(laps), count=len(laps))
    else:
        yield clause("rain", minutes=wet, readings=result.readings)


def _temperatures(result: Conditions, say: Wording) -> Iterator[Clause]:
    if result.air_celsius and result.track_celsius:
        air, track = spread(result.air_celsius, say), spread(result.track_celsius, say)
        yield clause(_tensed("temperatures", result), air=air, track=track)


def _wind(result: Conditions, say: Wording) -> Iterator[Clause]:
    if result.wind_kph and result.humidity_percent:
        wind, humidity = spread(result.wind_kph, say), spread(result.humidity_percent, say)
        yield clause(_tensed("wind", result), wind=wind, humidity=humidity)


def _tensed(key: str, result: Conditions) -> str:
    return key if result.is_raining_now is None else f"{key}_now"


PICKS = Picks[Conditions](
    "weather.say",
    Conditions.event,
    {"rain": _rain, "temperatures": _temperatures, "wind_humidity": _wind},
    usual=lambda result: ["rain", "temperatures"],
    caveats=lambda result, picks, say: result.race_notes(say),
)
