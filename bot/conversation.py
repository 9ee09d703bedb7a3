"""Work out what to say to a claimed question, and keep it until it is sent."""

import asyncio
import logging
import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

from pydantic import TypeAdapter
from sqlalchemy import Connection

from bot.apology import apologise
from bot.channels import Channels
from bot.chat import Command, Platform
from bot.clerk import Clerk
from bot.commands.help import usage
from bot.commands.registry import HELP, registry
from bot.commands.typed import BadOption, read_typed
from bot.languages import retell
from bot.metrics import Metrics
from bot.settings import BotSettings
from bot.store import Store, StoreUnavailable, admission, model_quota, queue, threads
from bot.store.model_quota import Reservation
from bot.store.queue import SUSPECT_CRASHES, Claim
from bot.store.sql import thread_key
from bot.threads import Threads
from pitwall.archive.track.viewpoint import Viewpoint
from pitwall.cards.reply import Reply, ToolCall
from pitwall.cards.wording import wording
from pitwall.core import Core
from pitwall.turns import Answer, Question, Turn

log = logging.getLogger(__name__)

LATE_MINUTES = 15


@dataclass(frozen=True)
class Response:
    reply: Reply
    """Without a lead, nothing is posted for a message that is not addressed."""
    route: str
    """An answer's route, or else `help`, `command`, `refused`, `late` or `error`."""
    turn: str | None = None
    """What the thread will remember, as JSON."""
    unused: Reservation | None = None


_RESPONSE = TypeAdapter(Response)
_SILENCE = Response(Reply(""), "none")
_ANSWERING = ("direct", "model")


class Conversation:
    def __init__(
        self,
        settings: BotSettings,
        core: Core,
        store: Store,
        known: Threads,
        alerts: Channels,
        metrics: Metrics,
        platforms: Mapping[str, Platform] | None = None,
    ) -> None:
        """`alerts` is the released name for the channels, which an `Alerts` can stand in for."""
        self._settings = settings
        self._engineer = core.engineer
        self._commands = registry(core.toolbox.commands())
        self._clock = core.clock
        self._known = known
        self._channels = alerts
        self._clerk = Clerk(core, known, alerts, settings.serves, platforms)
        self._metrics = metrics
        # Nothing can be answered without the store, so a question waits for it.
        self._transact = partial(store.transact, patience=math.inf)

    async def respond(self, claim: Claim) -> Response | None:
        """Return what to send. None means that the question has passed out of our hands."""
        language = claim.incoming.language
        try:
            if claim.answer and (claim.incoming.command or not self._is_late(claim)):
                return _restore(claim.answer)
            question, history = await self._read(claim)
            # A question that keeps crashing the process is not read again, even for its language.
            if claim.crashes > SUSPECT_CRASHES:
                gave_up = f"Gave up on a question that was in hand during {claim.crashes} crashes"
                response = Response(apologise(gave_up, question.language or language), "error")
            else:
                language = self._engineer.language(question, history)
                worked_out = await self._work_out(claim, question, history, language)
                if worked_out is None:
                    return None
                response = worked_out
            saved = _RESPONSE.dump_json(response).decode()
        except StoreUnavailable:
            raise  # The question is claimed again once the store is back.
        except Exception:
            response = Response(apologise("Could not answer a question", language), "error")
            saved = _RESPONSE.dump_json(response).decode()

        def save(connection: Connection) -> Response | None:
            if response.unused:
                model_quota.refund(connection, claim, response.unused)
            if not queue.save_answer(connection, claim, saved):
                return None
            if claim.incoming.addressed or _may_speak_up(connection, claim, response):
                return response
            silence = _SILENCE if response.reply.lead else response
            queue.save_answer(connection, claim, _RESPONSE.dump_json(silence).decode())
            return silence

        return await self._transact(save)

    async def _read(self, claim: Claim) -> tuple[Question, list[Turn]]:
        incoming, stored = claim.incoming, claim.history
        key = thread_key(incoming.place)
        # The answer that opened this thread may be on screen, and not yet in the store.
        if claim.may_follow_opening:
            await self._known.await_openings(incoming.place)
            stored = (await self._transact(partial(threads.histories, keys=[key])))[key]
        channel = await self._channels.preferences(incoming.place)
        question = Question(
            text=incoming.text.strip(),
            thread=key,
            speaker=incoming.speaker_name,
            call=incoming.call,
            language=channel.language if channel else None,
            timezone=channel.timezone if channel else None,
            locale=incoming.language,
            addressed=incoming.addressed,
            viewpoint=channel.viewpoint(incoming.place) if channel else Viewpoint(),
        )
        return question, [Turn.model_validate_json(turn) for turn in stored]

    async def _work_out(
        self, claim: Claim, question: Question, history: list[Turn], language: str
    ) -> Response | None:
        incoming, say = claim.incoming, wording(language)
        if claim.refusal:
            self._metrics.refusals.labels(claim.refusal).inc()
            is_of_commands = incoming.command and claim.refusal == "too_often"
            refusal = say(
                "desk.slow_down" if is_of_commands else f"desk.refusal.{claim.refusal}",
                workspace=incoming.place.workspace,
                length=self._settings.max_question_length,
                count=self._settings.user_questions_per_minute,
                queue=self._settings.queue_length,
            )
            return Response(Reply(refusal, language=say.language), "refused")
        if incoming.command:
            return Response(await self._clerk.see_to(incoming.command), "command")
        if self._is_late(claim):
            apology = say("desk.late", minutes=LATE_MINUTES)
            return Response(Reply(apology, language=say.language), "late")
        if not question.text and not question.call:
            ask = Command(HELP.name, incoming.place, incoming.speaker, language=language)
            return Response(await self._clerk.help(ask), "help")

        untried = claim.lane != "model"
        if untried and (answer := await self._engineer.answer_directly(question, history)):
            return _response(answer)
        if untried and (response := await self._as_command(question, history)):
            return response
        if not self._engineer.has_model:
            return _response(await self._engineer.suggest(question, history, "no_model"))
        if claim.lane != "quick":
            return await self._ask_model(claim, question, history)
        passed = await self._transact(partial(self._pass_to_model, claim=claim))
        return None if passed else await self._over_quota(question, history)

    async def _as_command(self, question: Question, history: list[Turn]) -> Response | None:
        """Take text that is no plain question as a tool's command, if it has the form of one."""
        if (typed := read_typed(question.text, self._commands)) is None:
            return None
        # A bare name may lean on its thread, and loose options may be prose: a model can tell.
        sure = typed.is_unmistakable or not (typed.options or history)
        may_be_talk = typed.options and not question.addressed
        if not sure and (self._engineer.has_model or may_be_talk):
            return None
        try:
            call = typed.call()
        except BadOption as error:
            # A command's names are English whoever types them, so they show no language.
            named = replace(question, call=ToolCall(typed.command.tool))
            say = wording(self._engineer.language(named, history))
            complaint = f"{retell(say, error.args[0])} {usage(typed.command, say)}"
            return Response(Reply(complaint, language=say.language), "help")
        answer = await self._engineer.answer_directly(replace(question, call=call), history)
        return _response(answer) if answer else None

    def _pass_to_model(self, connection: Connection, claim: Claim) -> bool:
        today, limit = self._clock.now().date(), self._settings.daily_llm_calls
        if model_quota.is_spent(connection, claim, today, limit):
            return False
        queue.pass_to_model(connection, claim)
        return True

    async def _ask_model(self, claim: Claim, question: Question, history: list[Turn]) -> Response:
        reserve = partial(
            model_quota.reserve,
            claim=claim,
            day=self._clock.now().date(),
            limit=self._settings.daily_llm_calls,
            wanted=self._settings.max_llm_calls,
        )
        while (reserved := await self._transact(reserve)) is None:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        if not reserved.calls:
            return await self._over_quota(question, history)
        answer = await self._engineer.answer_with_model(question, history, reserved.calls)
        if answer.draft:
            self._metrics.count_draft(answer.draft)
        unused = replace(reserved, calls=reserved.calls - answer.model_calls)
        return replace(_response(answer), unused=unused)

    async def _over_quota(self, question: Question, history: list[Turn]) -> Response:
        language = self._engineer.language(question, history)
        answer = await self._engineer.suggest(
            replace(question, language=language), history, "quota"
        )
        turn = answer.turn.model_copy(update={"channel_language": question.language})
        answer = replace(answer, turn=turn)
        if not question.addressed:
            return _response(answer)
        self._metrics.refusals.labels("model_quota").inc()
        limit = wording(language)("desk.model_limit", calls=self._settings.daily_llm_calls)
        reply = replace(answer.reply, lead=f"{answer.reply.lead} {limit}")
        return _response(replace(answer, reply=reply))

    def _is_late(self, claim: Claim) -> bool:
        waited = timedelta(seconds=self._clock.now().timestamp() - claim.received)
        return waited > timedelta(minutes=LATE_MINUTES)


def _response(answer: Answer) -> Response:
    worth_keeping = not answer.is_silent or answer.turn.topic is not None
    turn = answer.turn.model_dump_json() if worth_keeping else None
    return Response(answer.reply, answer.route, turn)


def _may_speak_up(connection: Connection, claim: Claim, response: Response) -> bool:
    """What is not addressed gets only an answer: no refusal, hint or apology."""
    if response.reply.lead and response.route in _ANSWERING:
        return admission.take_answer(connection, claim.incoming, claim.received)
    if response.route != "model":
        admission.refund(connection, claim.incoming)
    return False


def _restore(saved: str) -> Response:
    """Load an answer, without the charts that were drawn on another machine."""
    response = _RESPONSE.validate_json(saved)
    cards = tuple(
        replace(card, chart=None) if card.chart and not card.chart.path.exists() else card
        for card in response.reply.cards
    )
    return replace(response, reply=replace(response.reply, cards=cards))
