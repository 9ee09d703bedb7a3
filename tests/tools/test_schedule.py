import pytest

from pitwall.cards.reply import Moment
from tests.support.tools import reply, result


async def test_las_vegas_is_on_saturday_there_and_sunday_in_london(real_core):
    async def start(zone):
        found = await result(real_core, "get_schedule", race="Vegas", timezone=zone)
        race = found["weekend"]["sessions"][-1]
        return race["weekday"], race["time"]

    assert await start("Las Vegas") == ("Saturday", "20:00")
    assert await start("UK") == ("Sunday", "04:00")


@pytest.mark.parametrize(
    ("season", "race", "order"),
    [
        (2021, "Monza", "fp1 qualifying fp2 sprint race"),
        (2023, "Baku", "fp1 qualifying sprint_shootout sprint race"),
        (2024, "China", "fp1 sprint_qualifying sprint qualifying race"),
    ],
)
async def test_each_sprint_format_has_its_own_sessions(real_core, season, race, order):
    found = await result(real_core, "get_schedule", season=season, race=race)
    assert [slot["session"] for slot in found["weekend"]["sessions"]] == order.split()


async def test_times_are_in_the_readers_zone_unless_one_is_named(invented_core):
    own = await reply(invented_core, "get_schedule")
    named = await reply(invented_core, "get_schedule", timezone="Tokyo")
    assert isinstance(own.cards[0].table.rows[-1][1], Moment)
    assert named.cards[0].table.rows[-1][1].endswith("22:00")
    assert own.rests_on is None


async def test_a_race_with_no_year_is_its_coming_edition(real_core):
    real_core.clock.set("2025-12-25T12:00:00Z")
    assert (await result(real_core, "get_schedule", race="Monaco"))["season"] == 2026


async def test_after_the_last_race_it_says_that_no_calendar_is_out(real_core):
    real_core.clock.set("2026-12-25T12:00:00Z")
    assert "not in the data yet" in (await reply(real_core, "get_schedule")).lead


async def test_a_session_under_way_is_not_reported_live(real_core):
    real_core.clock.set("2026-08-23T13:40:00Z")
    assert "no live timing" in (await reply(real_core, "get_schedule")).lead
