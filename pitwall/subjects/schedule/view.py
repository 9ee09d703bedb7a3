"""The lead and card of a weekend."""

from pitwall.cards.reply import Button, Card, Cell, Column, Moment, Table, ToolCall
from pitwall.cards.wording import Wording
from pitwall.subjects.schedule.facts import Slot, Timetable, Weekend


def lead(result: Timetable, focus: str | None, say: Wording) -> str:
    weekend = result.weekend
    assert weekend
    race = say.race(result.season, weekend.race)
    wanted = _wanted(result, focus)
    slot = slot_of(weekend, wanted)
    sentences = []
    if focus == "race_week":
        sentences.append(
            say("schedule.race_week" if weekend.race_week else "schedule.no_race_week")
        )
    if focus == "sprint":
        key = "schedule.sprint" if weekend.sprint_weekend else "schedule.no_sprint"
        sentences.append(say(key, race=race))
    if slot is None:
        sentences.append(say("schedule.no_session", race=race, session=say(f"session.{wanted}")))
        if wanted in ("fp2", "fp3") and weekend.sprint_weekend:
            sentences.append(say("schedule.one_practice"))
        slot = weekend.sessions[-1]
    is_the_race = slot.session == "race"
    sentences.append(
        say(
            f"schedule.{'race' if is_the_race else 'session'}_{slot.tense}",
            session=is_the_race or say(f"schedule.say.session.{slot.session}").capitalize(),
            race=race,
            city=say.city(weekend.city),
            when=start_text(slot, result, "long_date", say),
        )
    )
    if is_the_race and weekend.days_until_race:
        sentences.append(say("schedule.days", count=weekend.days_until_race))
    return " ".join(sentences)


def is_under_way(result: Timetable, focus: str | None) -> bool:
    weekend = result.weekend
    assert weekend
    slot = slot_of(weekend, _wanted(result, focus)) or weekend.sessions[-1]
    return slot.state not in (None, "over")


def _wanted(result: Timetable, focus: str | None) -> str:
    is_of_a_sprint = focus == "sprint" and result.weekend and result.weekend.sprint_weekend
    return "sprint" if is_of_a_sprint else result.wanted


def card(result: Timetable, say: Wording) -> Card:
    zone = {"timezone": result.zone}
    weekend = result.weekend
    assert weekend

    def start(slot: Slot) -> Cell:
        text = start_text(slot, result, "short_date", say)
        return Moment(slot.start, text) if slot.start and not result.zone else text

    table = Table(
        (Column(say("column.session")), Column(say("column.start"))),
        tuple((say(f"session.{slot.session}"), start(slot)) for slot in weekend.sessions),
    )
    notes = [
        say("schedule.venue", round=weekend.round, rounds=result.rounds, circuit=weekend.circuit)
    ]
    if others := [say.term("races", name) for name in weekend.other_races_there or ()]:
        notes.append(say("race.others", season=result.season, others=others))
    whole = Button(
        say("button.calendar"), ToolCall("get_schedule", {"season": result.season, **zone})
    )
    moments = tuple(
        Moment(slot.start, start_text(slot, result, "long_date", say))
        for slot in weekend.sessions
        if slot.start and not result.zone
    )
    title = say.race(result.season, weekend.race)
    return Card(title, table, tuple(notes), (whole,), moments=moments)


def slot_of(weekend: Weekend, wanted: str) -> Slot | None:
    # The sprint's qualifying was called the shootout in 2023.
    kinds = (wanted, "sprint_shootout") if wanted == "sprint_qualifying" else (wanted,)
    return next((slot for slot in weekend.sessions if slot.session in kinds), None)


def start_text(slot: Slot, result: Timetable, style: str, say: Wording) -> str:
    day = say.day(slot.date, style)
    if slot.time is None:
        return day
    when = say(f"format.{style}_time", day=day, time=slot.time)
    return when if result.zone and style == "short_date" else f"{when} {say.zone(result.timezone)}"
