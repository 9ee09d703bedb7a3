import asyncio
from dataclasses import replace

import pytest

from bot.alerts import debrief
from bot.chat import Gone, TryLater
from pitwall.cards.text import reply_text
from pitwall.f1.times import format_time
from pitwall.tools.timing import best_green_pace
from tests.bot.alerts.paddock import ROUND, SEASON
from tests.bot.harness import on_both_databases
from tests.support import invented_timing, openf1


async def debriefed(paddock, *topics):
    await paddock.command("subscribe race")
    paddock.after("race", minutes=30)
    paddock.publish(*topics)
    [sent] = await paddock.news()
    return sent


def charts(sent):
    return [card.chart is not None for card in sent.outgoing.reply.cards]


@on_both_databases
async def test_a_debrief_tells_the_race_and_opens_a_thread_about_it(paddock):
    sent = await debriefed(paddock)
    race, data = paddock.jolpica.race(SEASON, ROUND), paddock.core.data
    mover = max(await data.results(race), key=lambda row: row.grid - row.order)
    pace = await best_green_pace(data, race)
    leader = (await data.standings(race, "drivers")).rows[0]

    podium, gained, quickest, title = sent.lead.split("\n")
    assert all(driver.name in podium for driver in paddock.finishers()[:3])
    assert mover.driver.name in gained
    assert pace.driver.name in quickest and format_time(pace.median_ms) in quickest
    assert title.startswith(leader.who.name) and "after round 3" in title
    assert charts(sent) == [True, False] and sent.outgoing.ping is None

    paddock.after("race", ROUND + 1, hours=1)
    fifth = paddock.finishers()[4]
    follow_up = await paddock.ask_in(sent.place, f"and {fifth.family_name}?")
    assert follow_up.lead.startswith(f"{fifth.name} finished 5th in the 2099 Calmeran")
    assert "pole for the 2099 Calmeran" in (await paddock.ask_in(sent.place, "who got pole?")).lead


async def test_laps_are_not_waited_for_and_bring_no_second_debrief(paddock):
    sent = await debriefed(paddock, "sprint", "race", "drivers")
    assert "no race pace yet" in sent.lead and charts(sent) == [False, True]
    paddock.publish()
    assert await paddock.news() == []


async def test_laps_that_are_slow_to_fetch_do_not_hold_the_debrief(paddock, monkeypatch):
    monkeypatch.setattr(debrief, "LAPS_SECONDS", 0.01)
    monkeypatch.setattr(paddock.core.data, "laps", lambda race: asyncio.Event().wait())
    assert "no race pace yet" in (await debriefed(paddock)).lead


@on_both_databases
async def test_a_table_that_lags_is_left_out_and_follows_in_the_thread(paddock):
    sent = await debriefed(paddock, "sprint", "race")
    assert "does not count this result yet" in sent.lead
    assert "after round" not in reply_text(sent.outgoing.reply)
    paddock.publish("drivers")
    [table] = await paddock.news()
    assert table.place == sent.place and "after round 3" in table.lead and charts(table) == [True]


async def test_only_channels_that_follow_sprints_get_their_debrief(paddock):
    await paddock.command("subscribe sprint")
    await paddock.command("subscribe race", "races-only")
    await paddock.command("subscribe sprint no debrief", "reminders-only")
    paddock.after("sprint", minutes=20)
    paddock.publish("sprint")
    [sent] = await paddock.news()
    assert sent.place.channel == "paddock"
    assert sent.lead.startswith(paddock.finishers("sprint")[0].name)
    assert "after the Calmeran Grand Prix sprint" in sent.lead


async def test_a_sprint_published_with_the_race_does_not_take_the_races_table(paddock):
    await paddock.command("subscribe sprint race")
    paddock.after("race", hours=1)
    paddock.publish()
    sprint, race = await paddock.news()
    assert "championship" not in sprint.lead and "championship" in race.lead


async def test_a_debrief_is_written_once_for_each_language(paddock, drawings):
    for number in range(6):
        await paddock.command(f"subscribe race language {['en', 'pt'][number % 2]}", str(number))
    paddock.after("race", hours=1)
    paddock.publish()
    replies = [sent.outgoing.reply for sent in await paddock.news()]
    assert sorted(reply.language for reply in replies) == ["en"] * 3 + ["pt"] * 3
    assert len({*map(id, replies)}) == len(drawings) == 2


@pytest.mark.parametrize("running", [True, False])
async def test_a_new_subscription_gets_no_result_that_was_already_out(world, drawings, running):
    world.after("race", minutes=30)
    world.publish()
    await world.start(run=running)
    await world.command("subscribe race")
    await world.start()
    assert await world.news() == []


@pytest.mark.parametrize(("subscribed", "out", "debriefs"), [(1, 40, 1), (40, 41, 0), (-9, 80, 0)])
async def test_a_late_result_is_news_for_three_days_to_those_who_waited(
    paddock, subscribed, out, debriefs
):
    paddock.after("race", hours=subscribed)
    await paddock.command("subscribe race")
    paddock.after("race", hours=out)
    paddock.publish()
    assert len(await paddock.news()) == debriefs


async def test_a_bot_that_was_down_for_weeks_says_nothing(paddock):
    await debriefed(paddock)
    await paddock.stop()
    paddock.after("race", ROUND + 1, days=5)
    paddock.disqualify_the_winner()
    paddock.publish()
    paddock.publish(round=ROUND + 1)
    await paddock.start()
    assert await paddock.news() == []


async def test_a_result_in_the_archive_before_its_race_waits_for_the_clock(paddock):
    await paddock.command("subscribe debrief")
    paddock.publish()
    paddock.before("race", minutes=-5)
    assert await paddock.news() == []


@on_both_databases
async def test_a_disqualification_is_one_correction_in_the_thread(paddock):
    sent = await debriefed(paddock)
    await paddock.command("subscribe race", "joined-later")
    first, second = paddock.finishers()[:2]
    paddock.disqualify_the_winner()
    paddock.publish()
    [fixed] = await paddock.news()
    assert fixed.place == sent.place
    assert f"{first.name} is disqualified (was 1st, with 25 points)." in fixed.lead
    assert f"{second.name} is now the winner." in fixed.lead and "after round 3" in fixed.lead
    rows = fixed.outgoing.reply.cards[0].table.rows
    assert rows[0] == (second.family_name, "2", "1", "18 → 25")
    assert rows[-1] == (first.family_name, "1", "DSQ", "25 → 0")
    assert "won" in (await paddock.ask_in(sent.place, f"and {second.family_name}?")).lead


async def test_a_penalty_and_its_lifting_are_each_told_but_a_stale_table_is_not(paddock):
    await debriefed(paddock)
    third, fourth = paddock.finishers()[2:4]
    for demoted, table_is_right in (third, False), (fourth, True):
        paddock.jolpica.swap(SEASON, ROUND, 3, 4)
        paddock.publish("race")
        [fixed] = await paddock.news()
        assert f"{demoted.name} goes from 3rd to 4th, with 12 points." in fixed.lead
        assert ("championship" in fixed.lead) == table_is_right


async def test_what_differs_between_the_dump_and_the_api_is_no_correction(paddock):
    await debriefed(paddock)

    def restyle(rows):
        *most, last, stopped = rows
        most = [replace(row, status="Lapped", time_ms=None, fastest_lap=None) for row in most]
        return [*most, replace(last, outcome="retired"), replace(stopped, outcome="classified")]

    paddock.jolpica.change(SEASON, ROUND, "race", restyle)
    paddock.publish("race")
    assert await paddock.news() == []


async def test_a_debrief_that_waited_carries_the_new_result_and_needs_no_correction(paddock):
    await paddock.command("subscribe race")
    paddock.chat.failures["paddock"] = [TryLater("429", 60)]
    paddock.after("race", hours=1)
    paddock.publish()
    assert await paddock.news() == []
    paddock.disqualify_the_winner()
    paddock.publish()
    assert await paddock.news() == []
    paddock.clock.advance(minutes=2)
    [sent] = await paddock.news()
    assert sent.lead.startswith(f"{paddock.finishers()[0].name} won")


async def test_a_deleted_thread_sends_its_correction_to_the_channel(paddock):
    await debriefed(paddock)
    paddock.chat.failures["paddock"] = [Gone("no such thread")]
    paddock.disqualify_the_winner()
    paddock.publish()
    assert [sent.place for sent in await paddock.news()] == [paddock.chat.place()]


async def test_real_tables_are_recognised_as_counting_their_race(real_core):
    races = [race for year in range(2021, 2026) for race in await real_core.data.calendar(year)]
    doubted = [
        race.title for race in races if not await debrief._table_counts(real_core.data, race)
    ]
    assert len(races) == 114 and doubted == []


async def test_with_openf1_it_has_the_winners_tyres_and_the_penalties(paddock):
    await paddock.command("subscribe race")
    await paddock.stop()
    paddock.after("race", minutes=30)
    paddock.publish()
    held = {(SEASON, ROUND, "race"): invented_timing.race(ROUND)}
    openf1.fetch_into(paddock.home, paddock.clock.now(), held)
    await paddock.start()
    [sent] = await paddock.news()
    _, tyres, penalties, *_ = sent.lead.split("\n")
    assert tyres.startswith(f"{paddock.finishers()[0].name} ran mediums (laps 1–")
    assert penalties.endswith("Juno Okandi (5 s, causing a collision).")
