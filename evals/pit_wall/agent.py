"""The entry point that ADK's tools look for."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from google.adk.agents import BaseAgent, InvocationContext
from google.adk.events import Event

from pitwall.agent.agent import AGENT_NAME, build_agent
from pitwall.agent.models import connect, disconnect
from pitwall.core import open_core
from pitwall.direct.vocabulary import detect_language
from pitwall.settings import Settings


class PitWall(BaseAgent):
    """Run the product's agent, opening the archive for each question.

    ADK loads an agent by importing it, and gives it no moment to open or close anything.
    """

    async def _run_async_impl(self, ctx: InvocationContext) -> AsyncGenerator[Event, None]:
        settings = Settings.load()
        model = connect(settings)
        try:
            async with open_core(settings) as core:
                agent = build_agent(
                    settings, model, core.toolbox, core.lookup, core.clock, detect_language
                )
                async with aclosing(agent.run_async(ctx)) as events:
                    async for event in events:
                        yield event
        finally:
            await disconnect(model)


root_agent = PitWall(name=AGENT_NAME, description="Answers Formula 1 questions from the data.")
