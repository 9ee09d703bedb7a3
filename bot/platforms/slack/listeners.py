"""The Bolt app, which acknowledges a request only once the inbox has dealt with it."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager

from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncBoltContext
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.web.async_client import AsyncWebClient

from bot.platforms.slack.api import Identity, Json, sdk_logger
from bot.platforms.slack.inbox import Inbox
from bot.platforms.slack.settings import Credentials

_ANYTHING = re.compile(".*")


def bolt_app(credentials: Credentials, me: Identity, inbox: Inbox) -> AsyncApp:
    async def authorize(enterprise_id: str | None, team_id: str | None) -> AuthorizeResult:
        # Bolt's default calls auth.test, which the first acknowledgement would wait for.
        return AuthorizeResult(enterprise_id=enterprise_id, team_id=team_id, bot_user_id=me.user)

    def installation(context: AsyncBoltContext) -> str:
        """On Enterprise Grid, a click or a command names its user's team. An event names ours."""
        is_on_a_grid = (
            context.enterprise_id or me.is_on_a_grid
        ) and not context.is_enterprise_install
        return me.team if is_on_a_grid else context.team_id or me.team

    with _without_slack_variables():
        app = AsyncApp(
            name="pitwall",
            logger=sdk_logger(),
            client=AsyncWebClient(base_url=credentials.api_url, logger=sdk_logger()),
            signing_secret=credentials.signing_secret,
            authorize=authorize,
            process_before_response=True,
            attaching_conversation_kwargs_enabled=False,
        )

    @app.event(_ANYTHING)
    async def on_event(event: Json, context: AsyncBoltContext) -> None:
        await inbox.event(context.team_id or me.team, event)

    @app.command(_ANYTHING)
    async def on_command(ack: AsyncAck, body: Json, context: AsyncBoltContext) -> None:
        heard = await inbox.slash(installation(context), body)
        await ack({"response_type": "ephemeral", "text": heard, "mrkdwn": False} if heard else "")

    @app.action(_ANYTHING)
    async def on_action(ack: AsyncAck, body: Json, context: AsyncBoltContext) -> None:
        await inbox.click(installation(context), body)
        await ack()

    return app


@contextmanager
def _without_slack_variables() -> Iterator[None]:
    """Bolt reads the environment itself, and switches OAuth on if it sees SLACK_CLIENT_ID."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("SLACK_")}
    try:
        yield
    finally:
        os.environ.update(hidden)
