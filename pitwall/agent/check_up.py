"""Try the model with a request like the agent's own, for `pitwall doctor`."""

from google.adk.models.llm_request import LlmRequest
from google.genai import types

from pitwall.agent.agent import declarations
from pitwall.agent.ledger import Ledger
from pitwall.agent.models import connect, disconnect, explain
from pitwall.agent.picking import reply_declaration
from pitwall.agent.prompt import instruction
from pitwall.agent.relay import Relay
from pitwall.agent.session import replay
from pitwall.agent.tools import as_function
from pitwall.clock import Clock
from pitwall.settings import Settings, SettingsError
from pitwall.tools.registry import LACKING, TOOLS
from pitwall.turns import StoredCall, Turn


async def check_up(settings: Settings) -> str | None:
    """Make one request, or two if the thinking level is refused. Return the problem, if any."""
    try:
        model = connect(settings)
    except SettingsError as error:
        return str(error)
    clock, ledger = Clock(settings.now), Ledger()
    relay, request = Relay(settings, model.model, clock), _request(settings, clock)
    try:
        for last_try in (False, True):
            relay.address(request, model.model, ledger)
            try:
                async for _ in model.generate_content_async(request):
                    pass
                break
            except Exception as error:
                trouble = explain(error, settings)
                relay.learn(model.model, error, trouble, ledger)
                if last_try or trouble.refused != "thinking":
                    until = relay.resumes_at()
                    return trouble.advice + (f"; it is back at {until:%F %R} UTC" if until else "")
    finally:
        await disconnect(model)
    return None


def _request(settings: Settings, clock: Clock) -> LlmRequest:
    """Greet the model, in a thread whose first answer was a direct one."""
    picking = settings.voice == "facts"
    told = declarations(settings, TOOLS) + [reply_declaration(LACKING)] * picking
    tried = StoredCall(name=TOOLS[0].name, args={}, result={"error": "this is only a test"})
    earlier = replay([Turn(question="Radio check?", lead="Loud and clear.", tools=(tried,))])
    return LlmRequest(
        contents=[*filter(None, (event.content for event in earlier)), types.UserContent("Hello!")],
        config=types.GenerateContentConfig(
            system_instruction=instruction(clock.now(), None, picking=picking),
            tools=[types.Tool(function_declarations=[*map(as_function, told)])],
        ),
    )
