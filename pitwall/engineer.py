"""Answer a question: directly where that is sure, and otherwise through the model."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import Literal, TypeVar
from zoneinfo import ZoneInfo

from pitwall.archive.database import Damaged
from pitwall.archive.race_data import RaceData
from pitwall.archive.track.viewpoint import seen_from
from pitwall.cards.reply import Reply, ToolCall
from pitwall.cards.wording import DEFAULT_LANGUAGE, Wording, languages, wording
from pitwall.clock import Clock
from pitwall.direct.grammar import Grammar
from pitwall.direct.planner import Fit
from pitwall.direct.plans import Say, WhichSeason
from pitwall.direct.reader import Reader, topic_of
from pitwall.direct.vocabulary import detect_language
from pitwall.errors import BadArguments, PitWallError
from pitwall.f1.model import RaceKey
from pitwall.f1.names.zones import zone_name
from pitwall.settings import Settings
from pitwall.tools.lack import true_cause
from pitwall.tools.lookup import Lookup
from pitwall.tools.tool import ToolResult
from pitwall.tools.toolbox import Toolbox, ToolRun
from pitwall.tools.topic import Heard, Topic
from pitwall.turns import Answer, Draft, Drafter, Question, Route, StoredCall, Turn
from pitwall.voice.choices import ASK_SEASON, REFUSALS
from pitwall.voice.replays import spoils_the_replay
from pitwall.voice.speech import Speech
from pitwall.voice.telling import attempt, offers, tell

T = TypeVar("T")


class Engineer:
    def __init__(
        self,
        settings: Settings,
        toolbox: Toolbox,
        lookup: Lookup,
        data: RaceData,
        clock: Clock,
        grammar: Sequence[Grammar] | None = None,
    ) -> None:
        self._settings = settings
        self._toolbox = toolbox
        self._lookup = lookup
        self._data = data
        self._clock = clock
        self._reader = Reader(lookup, data, clock, toolbox.tools, grammar)
        self._drafter: Drafter | None = None
        self._loading = asyncio.Lock()

    @property
    def has_model(self) -> bool:
        return self._settings.has_model

    async def answer(self, question: Question, history: Sequence[Turn] = ()) -> Answer:
        if answer := await self.answer_directly(question, history):
            return answer
        if self.has_model:
            return await self.answer_with_model(question, history)
        return await self.suggest(question, history, "no_model")

    async def answer_directly(self, question: Question, history: Sequence[Turn]) -> Answer | None:
        """Answer a button, a subcommand or a plain question. None means that it needs a model."""
        return await self._guarded(question, history, self._answer_directly(question, history))

    async def _guarded(
        self, question: Question, history: Sequence[Turn], answering: Awaitable[T]
    ) -> T | Answer:
        """Answer as far as the asker has seen, or say that the archive was found damaged."""
        try:
            with seen_from(question.viewpoint):
                return await answering
        except Damaged:
            lack = (await self._data.freshness()).lack or "loading"
            return self._lacking(question, history, lack)

    def _lacking(self, question: Question, history: Sequence[Turn], lack: str) -> Answer:
        keys = [f"error.archive.{lack}"] * question.addressed
        return _answer(question, _plain(wording(self.language(question, history)), *keys), "none")

    async def _answer_directly(self, question: Question, history: Sequence[Turn]) -> Answer | None:
        say = wording(self.language(question, history))
        fit = Fit(self._toolbox.resolved(question.call)) if question.call else None
        if fit is None and self._settings.direct:
            fit = await self._reader.fit(question.text, history)
        if (
            fit
            and len(fit.languages) == 1
            and DEFAULT_LANGUAGE not in (say.language, *fit.languages)
        ):
            say = wording(fit.languages[0])  # A count of words can take Spanish for Portuguese.
        if fit and isinstance(fit.plan, ToolCall):
            if answer := await self._answer_call(question, fit.plan, fit.heard, say):
                return answer
        elif fit and isinstance(fit.plan, Say):
            keys = [fit.plan.key] * question.addressed
            return _answer(question, _plain(say, *keys), "direct" if keys else "none")
        if not question.addressed and (glance := await self._reader.glance(question.text)).is_talk:
            return _answer(question, _plain(say), "none", topic=glance.carried(topic_of(history)))
        return None

    async def _answer_call(
        self, question: Question, plan: ToolCall, heard: Heard | None, say: Wording
    ) -> Answer | None:
        """None means that the result does not hold the facts that were asked for."""
        others = None
        try:
            call = await self._reader.complete(plan, question.timezone)
        except PitWallError as error:
            run = ToolRun.failed(plan, await true_cause(self._data, error))
        else:
            if isinstance(call, WhichSeason):
                reply = replace(_plain(say, "answer.which_season"), buttons=call.buttons)
                topic = await self._toolbox.topic_of(call.call, None)
                topic = topic.model_copy(update={"heard": heard})
                return _answer(question, reply, "direct", pending=call.call.encode(), topic=topic)
            others = await self._reader.which_season(plan)
            run = await attempt(self._toolbox, call)
        is_brief = heard is not None and not heard.wants_table
        if (told := await tell(self._toolbox, run, say, is_brief)) is None:
            return None
        reply = replace(told.reply, buttons=others.buttons[1:]) if others else told.reply
        if await spoils_the_replay(self._lookup, question.viewpoint, reply, told.runs):
            return _answer(question, _plain(say, "answer.replay_spoiler"), "direct")
        topic = told.topic.model_copy(update={"heard": heard})
        return _answer(question, reply, "direct", told.runs, topic=topic)

    async def answer_with_model(
        self, question: Question, history: Sequence[Turn], max_calls: int | None = None
    ) -> Answer:
        return await self._guarded(question, history, self._ask_model(question, history, max_calls))

    async def _ask_model(
        self, question: Question, history: Sequence[Turn], max_calls: int | None
    ) -> Answer:
        budget = self._settings.max_llm_calls
        drafter = await self._load_drafter()
        draft = await drafter.draft(question, history, min(budget, max_calls or budget))
        say = wording(self.language(question, history))
        trouble = [_trouble(draft, question, say)] if draft.failure else []
        answered = any(run.picks or isinstance(run.outcome, ToolResult) for run in draft.runs)
        topic = await self._toolbox.topic(draft.runs) if draft.runs else None
        left = (
            None if topic else (await self._reader.glance(question.text)).carried(topic_of(history))
        )
        if not (answered or question.addressed or _is_more_than_a_refusal(draft)):
            return _answer(question, _plain(say), "model", draft=draft, topic=left)
        if trouble and not answered:
            reply = Reply(" ".join([*trouble, say("answer.can_do")]), language=say.language)
        elif draft.picked:
            speech = Speech(self._toolbox, draft.runs, draft.picked, say)
            reply, topic = await speech.reply(*trouble), await speech.topic()
        elif draft.lead is None and not answered and _only_bad_calls(draft.runs):
            reply = _plain(say, "answer.unsupported")
        else:
            reply = await self._toolbox.present(draft.runs, say, draft.lead)
            reply = replace(reply, lead=" ".join([reply.lead, *trouble]))
        if draft.lead or (draft.picked and answered):
            reply = replace(reply, rests_on=await self._rests_on(draft, history))
        if not draft.runs and _may_have_asked(draft):
            # The model asked back. If the grammar would have too, its seasons become buttons.
            plan = await self._reader.read(question.text, history)
            if isinstance(plan, ToolCall) and (asking := await self._reader.which_season(plan)):
                lead = draft.lead or say("answer.which_season")
                reply = replace(reply, lead=lead, buttons=asking.buttons)
        if await spoils_the_replay(self._lookup, question.viewpoint, reply, draft.runs):
            unseen = replace(draft, contents=())
            return _answer(question, _plain(say, "answer.replay_spoiler"), "model", draft=unseen)
        return _answer(question, reply, "model", draft.runs, draft, topic=topic or left)

    def decline(self, question: Question, reason: Literal["no_model", "quota"]) -> Answer:
        say = wording(self.language(question, ()))
        keys = (f"answer.{reason}", "answer.can_do") if question.addressed else ()
        return _answer(question, _plain(say, *keys), "none")

    async def suggest(
        self, question: Question, history: Sequence[Turn], reason: Literal["no_model", "quota"]
    ) -> Answer:
        """Reply to what nothing fits, when no model is at hand."""
        return await self._guarded(question, history, self._suggest(question, history, reason))

    async def _suggest(self, question: Question, history: Sequence[Turn], reason: str) -> Answer:
        say, glance = (
            wording(self.language(question, history)),
            await self._reader.glance(question.text),
        )
        topic = glance.carried(topic_of(history))
        if not question.addressed:
            return _answer(question, _plain(say), "none", topic=topic)
        if glance.refusal:
            return _answer(question, _plain(say, glance.refusal.key), "none", topic=topic)
        lack = (await self._data.freshness()).lack if glance.has_unknown_words else None
        if lack == "partial":
            reply = _plain(say, "error.archive.partial", f"answer.{reason}")
            return _answer(question, reply, "none", topic=topic)
        if lack:
            return self._lacking(question, history, lack)
        calls = await self._reader.guesses(glance, history) if self._settings.direct else []
        completed = partial(self._reader.complete, timezone=question.timezone)
        buttons = await offers(self._toolbox, calls, completed, say)
        reply = _plain(say, f"answer.{reason}", "answer.perhaps" if buttons else "answer.can_do")
        return _answer(question, replace(reply, buttons=buttons), "none", topic=topic)

    def language(self, question: Question, history: Sequence[Turn]) -> str:
        """Go by the words; failing that, by the thread, then by the channel or the user.

        A channel that has changed its language since the last turn overrules the thread. Words of
        a language that we do not speak get the channel's, or English.
        """
        known = [*(turn.language for turn in history[-1:]), question.language, question.locale]
        preferred = [wording(each).language for each in known if each]
        spoken = None if question.call else detect_language(question.text, preferred)
        if spoken and spoken not in languages():
            return wording(question.language).language
        unchanged = history and history[-1].channel_language == question.language
        thread = history[-1].language if unchanged else None
        return wording(spoken or thread or question.language or question.locale).language

    async def warm_up(self) -> None:
        """Do the slow first-time work now, so that the first question does not wait for it."""
        await self._reader.warm_up()
        if self.has_model:
            await self._load_drafter()

    async def close(self) -> None:
        if self._drafter:
            await self._drafter.close()

    async def _rests_on(self, draft: Draft, history: Sequence[Turn]) -> RaceKey | None:
        """A model's words, and the names in its calls, may come from anything that it has seen."""
        known = [run.outcome.rests_on for run in draft.runs if isinstance(run.outcome, ToolResult)]
        topics = [await self._toolbox.topic_of(run.call, run.outcome) for run in draft.runs]
        if draft.lead or any(topic.drivers or topic.teams for topic in topics):
            known += [turn.rests_on for turn in history]
        return max(filter(None, known), default=None)

    async def _load_drafter(self) -> Drafter:
        def load() -> Drafter:
            from pitwall.agent.drafter import AgentDrafter

            return AgentDrafter(self._settings, self._toolbox, self._lookup, self._clock)

        async with self._loading:
            self._drafter = self._drafter or await asyncio.to_thread(load)
        return self._drafter


def _trouble(draft: Draft, question: Question, say: Wording) -> str:
    if draft.resumes_at is None:
        return say(f"answer.{draft.failure}")
    zone, next_minute = (
        ZoneInfo(question.timezone or "UTC"),
        draft.resumes_at + timedelta(seconds=59),
    )
    when = say.moment(next_minute, zone)
    return say("answer.rate_limited_until", when=when, zone=say.zone(zone_name(zone)))


def _is_more_than_a_refusal(draft: Draft) -> bool:
    remarks = draft.picked.remarks if draft.picked else ()
    return bool(draft.lead) or not {*remarks} <= REFUSALS


def _may_have_asked(draft: Draft) -> bool:
    if draft.picked is None:
        return draft.lead is not None
    return draft.check is not None and {*draft.picked.remarks} <= {ASK_SEASON}


def _only_bad_calls(runs: Sequence[ToolRun]) -> bool:
    """Tell whether the last error, if any, is about the model's call and means nothing to a fan."""
    return not runs or isinstance(runs[-1].outcome, BadArguments)


def _plain(say: Wording, *keys: str) -> Reply:
    return Reply(" ".join(map(say, keys)), language=say.language)


def _answer(
    question: Question,
    reply: Reply,
    route: Route,
    runs: Sequence[ToolRun] = (),
    draft: Draft | None = None,
    pending: str | None = None,
    topic: Topic | None = None,
) -> Answer:
    turn = Turn(
        question=question.text,
        lead=reply.lead,
        speaker=question.speaker,
        language=reply.language,
        tools=tuple(
            StoredCall(
                name=run.call.name, args=dict(run.call.args), result=run.json, focus=run.call.focus
            )
            for run in runs
        ),
        rests_on=reply.rests_on,
        contents=tuple(draft.contents) if draft else (),
        pending=pending,
        topic=topic,
        channel_language=question.language,
    )
    return Answer(reply, route, turn, draft)
