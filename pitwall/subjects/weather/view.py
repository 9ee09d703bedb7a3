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
    columns = (
        Column(""),
        Column(say("weather.column.low"), numeric=True),
        Column(say("weather.column.high"), numeric=True),
    )
    rows = (
        (say(f"weather.row.{name}"), say.number(values.low), say.number(values.high))
        for name, values in measured.items()
        if values
    )
    rain = say("weather.readings", wet=result.readings_with_rain, readings=result.readings)
    title = say("weather.title", race=result.title(say))
    return Card(title, Table(columns, (*rows,)), (rain, *result.race_notes(say)))
