"""Calls that reach what is said of OpenF1's recordings. `tests/tools/test_track_real.py` audits."""

from dataclasses import replace

from pitwall.f1.track.progress import Progress
from pitwall.subjects.control.facts import Interruption
from tests.voice.rendering import case

BRAZIL, SPAIN, ABU_DHABI = ({"season": 2024, "round": round} for round in (21, 10, 24))
CHINA = {"season": 2025, "round": 2}
PAIR = ["Verstappen", "Norris"]


def changed(**fields):
    return lambda result: result.model_copy(update=fields)


def first_row(rows, **fields):
    return lambda result: changed(**{rows: [getattr(result, rows)[0].model_copy(update=fields)]})(
        result
    )


def everyone(*rows):
    """Cut a running order's whole field down to so many cars, each with these changes."""
    return lambda result: changed(
        field=[one.model_copy(update=row) for one, row in zip(result.field, rows, strict=False)]
    )(result)


def ageless(result):
    return first_row("strategies", sets=(result.strategies[0].sets[0]._replace(age=None),))(result)


def flagged(*flags):
    return changed(
        interruptions=[Interruption(flag=f, from_lap=n, to_lap=n) for n, f in enumerate(flags, 2)]
    )


def in_doubt(**fields):
    return changed(tyres_unknown_for=["Oscar Piastri"], **fields)


def one_lap_flagged(result):
    return changed(neutralised_laps=[3])(result)


def watching(minute, tool="get_live_order", picks=(), **args):
    """São Paulo 2024, so many minutes after 16:00."""
    return replace(
        case(tool, picks, **args), watching=f"2024-11-03T{16 + minute // 60}:{minute % 60:02}Z"
    )


RECORDED = [
    case("get_tyres", **SPAIN),
    case("get_tyres", **SPAIN, drivers=["Alonso", "Hamilton", "Bearman"]),
    case("get_tyres", **SPAIN, drivers=PAIR[:1], change=ageless),
    case("get_tyres", season=2025, round=1, drivers=["Norris"]),
    *(case("get_tyres", **SPAIN, compound=name) for name in ("soft", "medium", "wet")),
    case("get_tyres", **SPAIN, compound="soft", change=changed(ran_it=["Lando Norris"])),
    *(case("get_race_control", **race) for race in (BRAZIL, ABU_DHABI, CHINA)),
    case("get_race_control", season=2024, round=13, change=changed(deleted_laps=[])),
    case("get_race_control", **BRAZIL, drivers=["Piastri", "Verstappen", "Ricciardo"]),
    case("get_race_control", **SPAIN, drivers=["Sainz", "Norris", "Verstappen"]),
    case("get_race_control", **CHINA, session="qualifying", drivers=["Norris", "Tsunoda"]),
    case("get_race_control", season=2023, round=20, session="qualifying"),
    case("get_race_control", **CHINA, session="fp1", change=flagged("red_flag", "red_flag")),
    case(
        "get_race_control",
        **SPAIN,
        change=flagged("vsc", "vsc", "red_flag", "red_flag", "safety_car"),
    ),
    *(case("get_race_control", (flag,), **ABU_DHABI) for flag in ("safety_car", "red_flag")),
    case("get_race_control", ("vsc",), **SPAIN),
    *(case("get_weather", **race) for race in (BRAZIL, SPAIN, ABU_DHABI)),
    case("get_weather", **BRAZIL, change=changed(rain_on_laps=[3])),
    case("get_weather", **BRAZIL, change=changed(rain_on_laps=None)),
    case("get_weather", **BRAZIL, change=changed(readings_with_rain=0)),
    case("compare_best_laps", **CHINA, drivers=PAIR),
    case("compare_best_laps", **CHINA, drivers=["Norris", "Colapinto"]),
    case("compare_best_laps", **CHINA, change=changed(set_no_time=["Liam Lawson"])),
    *(case("compare_lap_times", **race, drivers=PAIR) for race in (BRAZIL, SPAIN)),
    case("compare_lap_times", **BRAZIL, drivers=PAIR, change=one_lap_flagged),
    case("get_pit_stops", **ABU_DHABI),
    case("get_pit_stops", **ABU_DHABI, drivers=PAIR),
    *(case("get_tyres", **SPAIN, compound=name, change=in_doubt()) for name in ("soft", "wet")),
    case(
        "get_tyres",
        **SPAIN,
        compound="soft",
        change=in_doubt(ran_it=["Lando Norris"], started_on_it=["Lando Norris"]),
    ),
    case("get_tyres", season=2025, round=1),
    *(
        case("get_race_control", **CHINA, session="fp1", change=flagged(*["vsc", "safety_car"] * n))
        for n in (1, 2)
    ),
    *(watching(minute, "get_weather", **BRAZIL) for minute in (10, 110)),
    watching(85, "get_tyres", **BRAZIL, drivers=PAIR),
    watching(85, drivers=["Verstappen", "Norris", "Pérez", "Lawson"]),
    watching(85, drivers=["Verstappen"], change=first_row("running_order", pitted_on_laps=[9, 20])),
    watching(15, picks=("gap_now",), drivers=PAIR),
    *(
        watching(minute, picks=(pick,), drivers=drivers)
        for minute, drivers in ((15, ["Norris"]), (100, ["Piastri", "Sainz"]))
        for pick in ("gain_now", "fastest_lap_now", "last_lap_now", "incidents_now")
    ),
    *(watching(15, picks=(f"car_{way}_now",), drivers=["Norris"]) for way in ("ahead", "behind")),
    *(
        watching(minute, picks=(pick,))
        for minute in (10, 35)
        for pick in (
            "last_now",
            "most_gained_now",
            "not_stopped_now",
            "running_now",
            "laps_left_now",
        )
    ),
    *(
        watching(10, picks=("laps_left_now",), change=changed(lap=lap, planned_laps=9))
        for lap in (8, 9)
    ),
    *(
        watching(10, picks=(pick,), change=everyone(*rows))
        for pick, rows in (
            ("most_gained_now", [{"so_far": Progress(started=2)}]),
            ("most_gained_now", [{"so_far": Progress()}]),
            ("fastest_lap_now", [{"so_far": Progress()}]),
            *(
                ("on_soft_now", [{"compound": compound} for compound in compounds])
                for compounds in (["soft"], ["soft", None], ["soft", "soft", None, None], ["wet"])
            ),
            ("not_stopped_now", [{"pitted_on_laps": [3]}]),
            ("not_stopped_now", [{"pitted_on_laps": [3]}, {"pitted_on_laps": None}]),
        )
    ),
    *(
        watching(10, picks=(pick,), change=first_row("running_order", so_far=Progress()))
        for pick in ("last_lap_now", "incidents_now")
    ),
    *(watching(minute) for minute in (10, 29, 35, 50, 119)),
    watching(100, drivers=["Sainz", "Norris", "Ricciardo"]),
    watching(10, position=30, change=changed(out_of_the_race=None)),
    watching(10, change=changed(out_of_the_race=["Lance Stroll"])),
    watching(
        10,
        change=lambda result: changed(
            running_order=[
                row.model_copy(update={"seconds_behind_leader": None})
                for row in result.running_order
            ]
        )(result),
    ),
    *(
        watching(
            10,
            drivers=["Russell"],
            change=first_row("running_order", position=19, laps_behind_leader=laps),
        )
        for laps in (1, 2)
    ),
]
