"""Title maths: who can still win, what the leader needs, and where it was settled."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from pitwall.cards.reply import Card
from pitwall.cards.wording import Wording
from pitwall.errors import AmbiguousName, BadArguments, NotRunYet, UnknownName
from pitwall.f1 import title
from pitwall.f1.model import Championship, Standing
from pitwall.f1.points import (
    FIRST_SEASON_COUNTING_EVERY_RESULT,
    race_scale,
    tidy,
)
from pitwall.f1.title import Contender
from pitwall.subjects.title import prospects, view
from pitwall.subjects.title.facts import (
    Chance,
    Clinch,
    Need,
    NextWeekend,
    Outlook,
    Supposed,
    WhatIf,
)
from pitwall.subjects.title.fight import Fight, scales
from pitwall.subjects.title.picks import PICKS
from pitwall.tools import topic
from pitwall.tools.championship import (
    Stage,
    find_rows,
    find_stage,
    scorer,
    stage_after,
    with_sprint,
)
from pitwall.tools.coverage import DataTopic
from pitwall.tools.stage_facts import AfterRace, AfterRound, StageFacts
from pitwall.tools.tool import COMMA_LIST, TOP, Name, Naming, Season, Tool
from pitwall.tools.who import Who

_FINISH = re.compile(r"(.+?)[\s:=]+(?:p?([1-9]\d?)(?:st|nd|rd|th)?|dnf|out)", re.IGNORECASE)
_MOST_RIVALS = 4


class TitleOutlook(Tool[Outlook]):
    name = "get_title_outlook"
    command = "title"
    scale = topic.Scale.TABLE
    covers = (DataTopic.TITLE,)
    picks = PICKS
    leads_itself = True

    async def get_title_outlook(
        self,
        season: Season,
        championship: Annotated[Championship, Field(description="Default drivers")] = "drivers",
        after_round: AfterRound = None,
        race: AfterRace = None,
        before: Annotated[bool, Field(description="Going into that race instead")] = False,
        contender: Annotated[
            Name | None, Field(description="Driver or team asked about"), Naming.CONTENDER
        ] = None,
        what_if: Annotated[
            list[Name] | None,
            COMMA_LIST,
            Field(max_length=8, description="Next race's finishes: ['Norris P4','Piastri DNF']"),
        ] = None,
        todays_points: Annotated[bool, Field(description="Rescore on today's scale")] = False,
    ) -> Outlook:
        """Title maths: who can still win, points left, the leader's needs next weekend,
        what-ifs, where it was clinched. Before 1991: the champion only.

        Ties go to most wins. A negative `must_outscore_by` is what the leader can afford to lose.
        """
        early = season < FIRST_SEASON_COUNTING_EVERY_RESULT
        is_moved = early and bool(after_round or race)
        if is_moved and todays_points:
            raise BadArguments("before 1991 only a whole season is rescored; leave out the race")
        if early:
            after_round = race = None
        elif before and (after_round or race):
            coming = (await self.lookup.race(season, after_round, race)).race
            if coming.round == 1:
                raise BadArguments("nobody has points before round 1; leave out `before`")
            after_round, race = coming.round - 1, None
        stage = await find_stage(
            self.data, self.lookup, self.clock.now(), season, championship, after_round, race
        )
        asked = await self._row(stage, contender) if contender else None
        fight = await self._fight(stage)
        alive, leader = fight.alive, fight.field[0]
        decided = len(alive) == 1
        shown = [*fight.field[: max(2, min(len(alive), TOP))]]
        shown += [c for c in fight.field if asked and c.id == asked.who.id and c not in shown]
        own = next((c for c in fight.field if asked and c.id == asked.who.id), leader)
        is_open = bool(fight.weekend) and not decided and own in alive
        year = self.clock.now().year
        return Outlook(
            **StageFacts.header(stage),
            decided=decided,
            champion=Who(**fight.who(alive[0])) if decided else None,
            clinched=await self._clinch(fight) if decided and not early else None,
            races_left=len(stage.races_left),
            sprints_left=sum(scale.is_sprint for scale in fight.events),
            points_left=title.points_available(fight.events, fight.cars),
            points_for_a_win=race_scale(season).places[0] if not early else None,
            still_in_contention=len(alive),
            contenders=[
                Chance(
                    **fight.who(chaser),
                    position=fight.field.index(chaser) + 1,
                    points=tidy(chaser.points),
                    wins=chaser.finishes.count(1),
                    gap=None if chaser is leader else tidy(leader.points - chaser.points),
                    max_points=tidy(title.at_best(chaser, fight.events, fight.cars).points),
                    can_win=chaser in alive,
                )
                for chaser in shown
            ],
            next_weekend=_next_weekend(fight) if fight.weekend and not decided else None,
            what_if=await self._what_if(fight, what_if, asked) if what_if and not early else None,
            note="before 1991 only the best results counted; scenarios are not computed"
            if early
            else None,
            earliest_clinch=prospects.earliest_clinch(fight, own) if is_open else None,
            chase=prospects.chase(fight, own) if is_open and own is not leader else None,
            last_swing=None if is_moved else await prospects.swing(self.data, fight, own),
            under_todays_points=await prospects.rescored(self.data, stage, own.id, year)
            if todays_points
            else None,
            asked_id=asked and asked.who.id,
        )

    async def instead(self, args: Mapping[str, Any], error: NotRunYet) -> NotRunYet:
        """A race that is still to come has only the outlook going into it."""
        if args.get("before") or not args.keys() & {"race", "after_round"}:
            return error
        return error.but({"before": True}, "pass before=true for what can happen there")

    def lead(self, result: Outlook, focus: str | None, say: Wording) -> str:
        return view.lead(result, focus, say)

    def card(self, result: Outlook, say: Wording) -> Card:
        return view.card(result, say)

    async def _row(self, stage: Stage, name: str) -> Standing:
        rows, bearer = await find_rows(self.lookup, stage, name)
        if len(rows) > 1:
            raise AmbiguousName(name, [row.who.name for row in rows])
        if not rows or rows[0].excluded:
            raise UnknownName(
                f"{bearer} is not ranked in that championship", "error.not_ranked", who=bearer
            )
        return rows[0]

    async def _fight(self, stage: Stage) -> Fight:
        finishes: dict[str, list[int]] = defaultdict(list)
        for race in stage.calendar[: stage.race.round]:
            for result in await self.data.results(race):
                if result.position:
                    finishes[scorer(result, stage.championship).id].append(result.position)
        field = [
            Contender(row.who.id, row.points, tuple(finishes[row.who.id]))
            for row in stage.rows
            if not row.excluded
        ]
        weekends = [scales(race, stage) for race in stage.races_left]
        later = [scale for weekend in weekends[1:] for scale in weekend]
        cars = 1 if stage.championship == "drivers" else 2
        return Fight(stage, field, weekends[0] if weekends else (), later, cars)

    async def _clinch(self, fight: Fight) -> Clinch:
        """Walk back to the first session after which the title was settled."""
        while fight.stage.sprint_of or fight.stage.race.round > 1:
            stage = fight.stage
            race = stage.race if stage.sprint_of else stage.calendar[stage.race.round - 2]
            before = await stage_after(self.data, stage.calendar, race, stage.championship)
            if not stage.sprint_of and stage.race.session("sprint"):
                before = await with_sprint(self.data, before)
            earlier = await self._fight(before)
            if [c.id for c in earlier.alive] != [c.id for c in fight.alive]:
                break
            fight = earlier
        weekend = fight.stage.sprint_of or fight.stage.race
        return Clinch(
            round=weekend.round,
            race=weekend.name,
            session="sprint" if fight.stage.sprint_of else "race",
            lead=tidy(fight.field[0].points - fight.field[1].points),
            points_left=title.points_available(fight.events, fight.cars),
        )

    async def _what_if(
        self, fight: Fight, finishes: Sequence[str], asked: Standing | None
    ) -> WhatIf:
        if not fight.weekend:
            raise BadArguments("no race is left; give `race` with `before`, or `after_round`")
        given: dict[str, list[int | None]] = defaultdict(list)
        for text in finishes:
            if (match := _FINISH.fullmatch(text)) is None:
                raise BadArguments("write each what_if as 'Norris P4' or 'Norris DNF'")
            row = await self._row(fight.stage, match[1])
            given[row.who.id].append(int(match[2]) if match[2] else None)
        taken = [place for places in given.values() for place in places if place]
        if len(set(taken)) < len(taken) or any(len(own) > fight.cars for own in given.values()):
            raise BadArguments("what_if gives a place twice, or a car two finishes")

        race, open_events = fight.weekend[-1], [*fight.weekend[:-1], *fight.later]
        least, most = {}, {}
        for chaser in fight.field:
            own = given.get(chaser.id, [])
            places = [place for place in own if place]
            least[chaser.id] = chaser.after(race, places)
            best = chaser.after(
                race, places + title.free_places(taken, fight.cars - len(own)), True
            )
            most[chaser.id] = title.at_best(best, open_events, fight.cars)
        bar = max(chaser.rank for chaser in least.values())
        alive = [chaser for chaser in fight.field if most[chaser.id].rank >= bar]
        named = {*given, asked and asked.who.id}
        shown = [c for c in fight.field if c.id in named or c in fight.alive[:_MOST_RIVALS]]
        return WhatIf(
            race=fight.stage.races_left[0].name,
            champion=Who(**fight.who(alive[0])) if len(alive) == 1 else None,
            table=[
                Supposed(
                    **fight.who(chaser),
                    finish=", ".join(f"P{p}" if p else "DNF" for p in given.get(chaser.id, ()))
                    or None,
                    points=tidy(least[chaser.id].points) if chaser.id in given else None,
                    max_points=tidy(most[chaser.id].points),
                    can_win=chaser in alive,
                )
                for chaser in sorted(shown, key=lambda c: least[c.id].rank, reverse=True)
            ],
        )


def _next_weekend(fight: Fight) -> NextWeekend:
    leader, *rivals = fight.alive
    at_best = title.at_best(leader, fight.weekend, fight.cars)
    can_clinch = len(title.still_alive([at_best, *rivals], fight.later, fight.cars)) == 1
    needs = []
    for rival in rivals[:_MOST_RIVALS] if can_clinch else ():
        lead = title.lead_to_clinch(leader, rival, fight.weekend, fight.later, fight.cars)
        margin = lead - (leader.points - rival.points)
        one_race = fight.cars == len(fight.weekend) == 1
        needs.append(
            Need(
                rival=fight.who(rival).get("driver") or fight.who(rival)["team"],
                must_lead_by=lead,
                must_outscore_by=tidy(margin),
                rival_stays_alive_by_gaining=tidy(1 - margin) if margin <= 0 else None,
                finish_that_is_enough=title.finish_to_clinch(
                    leader, rival, fight.weekend[0], fight.later
                )
                if one_race
                else None,
            )
        )
    return NextWeekend(
        **fight.who(leader),
        race=fight.stage.races_left[0].name,
        points_on_offer=title.points_available(fight.weekend, fight.cars),
        points_left_after=title.points_available(fight.later, fight.cars),
        can_clinch=can_clinch,
        needs=needs or None,
        has_sprint=len(fight.weekend) > 1,
    )


TOOLS = (TitleOutlook,)
