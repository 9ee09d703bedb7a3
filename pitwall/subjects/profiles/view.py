"""The cards of the profiles."""

from collections.abc import Iterable, Mapping

from pitwall.cards.reply import Button, Card, Column, Table, ToolCall
from pitwall.cards.wording import Wording
from pitwall.subjects.profiles.facts import (
    CircuitProfile,
    DriverProfile,
    Entrant,
    Garage,
    Outing,
    Profile,
    TeamProfile,
)
from pitwall.subjects.profiles.picks import TOTALS, spells
from pitwall.tools.views import DASH, short_names, with_gp

_MOST_NAMES = 20


def card(result: Profile, say: Wording) -> Card:
    if result.driver_profile:
        return _driver(result.driver_profile, result, say)
    if result.team_profile:
        return _team(result.team_profile, result, say)
    if result.circuit_profile:
        return _circuit(result.circuit_profile, result, say)
    return _grid(result.line_ups or [], result.season, say)


def _driver(who: DriverProfile, result: Profile, say: Wording) -> Card:
    season = result.season or (who.teams[-1].to_season if who.teams else None)
    # An id can be someone else's name: `verstappen` is Jos.
    own = {"driver": who.name}
    buttons = (
        _button(say("profiles.button.career"), "get_profile", own)
        if result.season
        else _button(str(season), "get_profile", {**own, "season": season}),
        _button(
            say("profiles.button.teammates"),
            "get_head_to_head",
            {"drivers": [who.name], "season": result.season},
        ),
    )
    beside = "same_make" if who.teammates_are_all_in_the_same_make else "teammates"
    details: dict[str, object] = {
        "teams": [spell.name for spell in who.teams] if result.season else spells(who.teams, say),
        beside: short_names(who.teammates) if len(who.teammates) <= _MOST_NAMES else None,
    }
    if who.races:
        notes = (*_notes(details, result, say), say("profiles.weekend_points"))
        return Card(f"{who.name}, {result.season}", _races(who.races, say), notes, buttons)
    life = {
        "full_name": who.full_name,
        "born": who.born,
        "birthplace": who.birthplace
        and f"{who.birthplace}, {say.term('lands', who.country_of_birth or '')}",
        "died": who.died,
        "family": [relative.driver for relative in who.family or ()],
    }
    figures = {"age": None if who.died else who.age_years, "number": who.permanent_number}
    return Card(who.name, _totals(who, figures, say), _notes(life | details, result, say), buttons)


def _team(team: TeamProfile, result: Profile, say: Wording) -> Card:
    season = team.line_up_season
    details = {
        "full_name": team.full_name,
        "line_up": [seat.driver for seat in team.line_up],
        "car": team.cars,
        "engine": team.engine_models or team.engines,
        "tyres": team.tyre_makers,
        "lineage": spells(team.lineage or (), say),
    }
    buttons = (
        _button(say("profiles.button.grid", season=season), "get_profile", {"season": season}),
        _button(
            say("profiles.button.winners"),
            "get_records",
            {"stat": "wins", "team": team.id, "by": "drivers"},
        ),
    )
    title = f"{team.name}, {result.season}" if result.season else team.name
    return Card(title, _totals(team, {}, say), _notes(details, result, say, season), buttons)


def _circuit(track: CircuitProfile, result: Profile, say: Wording) -> Card:
    figures = {
        "length": track.length_km and say.number(track.length_km, 3),
        "turns": track.turns,
        "laps": track.race_laps,
        "distance": track.distance_km and say.number(track.distance_km, 3),
        "races": track.races_held,
    }
    lap = track.lap_record
    details = {
        "lap_record": lap and f"{lap.time}, {lap.driver} ({lap.season})",
        "winners": [f"{win.driver} ({win.season})" for win in track.recent_winners],
        "timezone": track.timezone and say.zone(track.timezone),
    }
    winners = _button(
        say("profiles.button.winners"), "get_records", {"stat": "wins", "circuit": track.circuit}
    )
    title = say("profiles.layout_title", circuit=track.circuit, season=track.layout_of.season)
    return Card(title, _figures(figures, say), _notes(details, result, say), (winners,))


def _grid(teams: Iterable[Garage], season: int | None, say: Wording) -> Card:
    rows, others = [], []
    for team in teams:
        sides = team.battle or []
        names = [side.driver for side in sides] or team.drivers[:2]
        scores = (
            "–".join(say.number(getattr(side, figure)) for side in sides) or DASH
            for figure in ("ahead_in_qualifying", "ahead_in_races", "points")
        )
        rows.append(("–".join(short_names(names)), *scores, team.team))
        others += [f"{name} ({team.team})" for name in team.drivers if name not in names]
    columns = (
        Column(say("profiles.column.pair")),
        Column(say("profiles.column.qualifying"), numeric=True),
        Column(say("profiles.column.races"), numeric=True),
        Column(say("column.points"), numeric=True, optional=True),
        Column(say("column.team"), optional=True),
    )
    notes = [say("profiles.also_raced", names=others)] * (0 < len(others) <= _MOST_NAMES)
    standings = _button(
        say("profiles.button.standings"), "get_driver_standings", {"season": season}
    )
    return Card(
        say("profiles.grid_title", season=season),
        Table(columns, tuple(rows)),
        (say("profiles.battle_rule"), *notes),
        (standings,),
    )


def _races(races: Iterable[Outing], say: Wording) -> Table:
    columns = (
        Column(say("session.race")),
        Column(say("column.grid"), numeric=True),
        Column(say("profiles.column.finish"), numeric=True),
        Column(say("column.points"), numeric=True),
    )
    rows = (
        (
            with_gp(say.term("races", race.race)),
            str(race.grid or DASH),
            str(race.position or say(f"outcome.{race.outcome}")),
            say.number(race.points),
        )
        for race in races
    )
    return Table(columns, tuple(rows))


def _totals(who: Entrant, more: Mapping[str, object], say: Wording) -> Table:
    counts = {name: getattr(who.totals, name) for name in TOTALS}
    return _figures({**counts, "points": say.number(who.totals.points_scored), **more}, say)


def _figures(figures: Mapping[str, object], say: Wording) -> Table:
    rows = ((say(f"profiles.row.{k}"), str(v)) for k, v in figures.items() if v is not None)
    columns = Column(say("column.record")), Column(say("profiles.column.value"), numeric=True)
    return Table(columns, tuple(rows))


def _notes(
    details: Mapping[str, object], result: Profile, say: Wording, season: int | None = None
) -> tuple[str, ...]:
    notes = [say(f"profiles.note.{k}", value=v, season=season) for k, v in details.items() if v]
    return *notes, *[say("profiles.without_f1db")] * (not result.is_official)


def _button(label: str, tool: str, args: Mapping[str, object]) -> Button:
    return Button(label, ToolCall(tool, {name: value for name, value in args.items() if value}))
