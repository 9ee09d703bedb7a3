"""Run the agent on one question of a thread."""

from collections.abc import Sequence
from contextlib import aclosing

from google.adk.agents import RunConfig
from google.adk.runners import Runner
from google.adk.sessions import Session
from google.genai import types

from pitwall.agent.agent import AGENT_NAME, build_agent
from pitwall.agent.callbacks import MODEL_CALLS
from pitwall.agent.ledger import LEDGER, Ledger
from pitwall.agent.models import connect, diagnose, disconnect
from pitwall.agent.prompt import message
from pitwall.agent.session import OneSession, left_out, replay, tool_contents
from pitwall.clock import Clock
from pitwall.settings import Settings
from pitwall.tools.lookup import Lookup
from pitwall.tools.toolbox import Toolbox
from pitwall.turns import Draft, Question, Turn

__all__ = ["AgentDrafter", "diagnose"]


class AgentDrafter:
    def __init__(self, settings: Settings, toolbox: Toolbox, lookup: Lookup, clock: Clock) -> None:
        self._model = connect(settings)
        self._agent = build_agent(settings, self._model, toolbox, lookup, clock)
        self._backstop = settings.backstop
        self._picking = settings.voice == "facts"

    async def draft(self, question: Question, history: Sequence[Turn], max_calls: int) -> Draft:
        """Run the agent. A model's failure is part of the draft; a bug is raised."""
        ledger = Ledger(question, max_calls, recalled=left_out(history))
        # The thread is also the user: ADK would keep a history for each speaker.
        session = Session(
            id=question.thread,
            user_id=question.thread,
            app_name=AGENT_NAME,
            state={LEDGER: ledger},
            events=replay(history),
        )
        runner = Runner(app_name=AGENT_NAME, agent=self._agent, session_service=OneSession(session))
        asked = types.Part(text=message(question.text, question.speaker))
        run = runner.run_async(
            user_id=session.user_id,
            session_id=session.id,
            new_message=types.Content(role="user", parts=[asked]),
            run_config=RunConfig(max_llm_calls=self._backstop),
        )
        async with aclosing(run):
            events = [event async for event in run]
        return Draft(
            lead=ledger.lead,
            runs=ledger.runs_in(events),
            contents=tool_contents(events, signed=not ledger.unsigned),
            model_calls=session.state.get(MODEL_CALLS, 0),
            input_tokens=ledger.input_tokens,
            output_tokens=ledger.output_tokens,
            failure=ledger.failure,
            check=ledger.check,
            picked=ledger.picked if self._picking else None,
            resumes_at=ledger.resumes_at,
        )

    async def close(self) -> None:
        await disconnect(self._model)
