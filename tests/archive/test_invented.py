from pitwall.archive.invented import INVENTED_SEASON, invented_season


async def test_the_invented_archive_says_so_and_never_calls_jolpica(invented_home, jolpica, clock):
    async with jolpica.archive(invented_home) as archive:
        clock.advance(days=30)
        await archive.keeper.tick()
        assert (await archive.data.latest_standings(INVENTED_SEASON, "drivers")).round == 5
        assert (await archive.data.freshness()).invented
    assert jolpica.requests == []


def test_the_invented_figures_add_up():
    sheets = {(sheet.race.round, sheet.topic): sheet.rows for sheet in invented_season()[1]}
    scored = [
        row for (_, topic), rows in sheets.items() if topic in ("race", "sprint") for row in rows
    ]
    for row in sheets[6, "drivers"]:
        assert row.points == sum(result.points for result in scored if result.driver == row.who)
    for result in sheets[5, "race"]:
        times = [lap.time_ms for lap in sheets[5, "laps"] if lap.driver_id == result.driver.id]
        assert len(times) == result.laps
        assert result.time_ms in (sum(times), None)
