"""The card of a session's weather."""

from pitwall.cards.reply import Card, Column, Table
from pitwall.cards.wording import Wording
from pitwall.subjects.weather.facts import Conditions


def card(result: Conditions, say: Wording) -> Card:
    measured = {
        "air": result.air_celsius,
        "track": result.track_celsius,
        "humidity": result.humidity_percent,
        "wind": result.wind_kph,
    }
    shown = ("low", "high") if result.is_raining_now is None else ("now",)
    columns = (Column(""), *(Column(say(f"weather.column.{key}"), numeric=True) for key in shown))
    rows = (
        (say(f"weather.row.{name}"), *map(say.number, (values.low, values.high)[: len(shown)]))
        for name, values in measured.items()
        if values
    )
    rain = say("weather.readings", wet=result.readings_with_rain, readings=result.readings)
    title = say("weather.title", race=result.title(say))
    return Card(title, Table(columns, (*rows,)), (rain, *result.race_notes(say)))
