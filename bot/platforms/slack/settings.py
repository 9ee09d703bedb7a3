"""Slack's tokens, and what to say when they are wrong."""

from dataclasses import dataclass, field

from pydantic import Field, SecretStr

from pitwall.settings import SettingsError, Variables, WebAddress

MEND_BOT_TOKEN = (
    "Set SLACK_BOT_TOKEN to the Bot User OAuth Token (xoxb-) under the app's OAuth & Permissions."
)
MEND_APP_TOKEN = (
    "Set SLACK_APP_TOKEN to an App-Level Token (xapp-) with the connections:write scope, made "
    "under the app's Basic Information, and switch Socket Mode on."
)


@dataclass(frozen=True)
class Credentials:
    api_url: str
    bot_token: str = field(repr=False)
    app_token: str = field(repr=False)
    """Empty in HTTP mode."""
    signing_secret: str = field(repr=False)
    swapped: bool = False
    """Each token was in the other's variable."""


class SlackSettings(Variables):
    bot_token: SecretStr = Field(default=SecretStr(""), alias="SLACK_BOT_TOKEN")
    app_token: SecretStr = Field(default=SecretStr(""), alias="SLACK_APP_TOKEN")
    signing_secret: SecretStr = Field(default=SecretStr(""), alias="SLACK_SIGNING_SECRET")
    api_url: WebAddress = Field(default="https://slack.com/api/", alias="PITWALL_SLACK_API_URL")

    @property
    def wanted(self) -> bool:
        return bool(self.bot_token or self.app_token)

    def credentials(self) -> Credentials:
        """Return tokens that can be tried, or raise `SettingsError` with the cause."""
        bot, app = self.bot_token.get_secret_value(), self.app_token.get_secret_value()
        for name, token in (("SLACK_BOT_TOKEN", bot), ("SLACK_APP_TOKEN", app)):
            if not all("!" <= character <= "~" for character in token):
                raise SettingsError(f"{name} holds a space or a stray character. Copy it again.")
        if swapped := bot.startswith("xapp-") and app.startswith("xoxb-"):
            bot, app = app, bot
        if bot.startswith("xapp-"):
            raise SettingsError(f"SLACK_BOT_TOKEN holds an app-level token. {MEND_BOT_TOKEN}")
        if bot.startswith("xoxp-"):
            raise SettingsError(f"SLACK_BOT_TOKEN holds a user's token. {MEND_BOT_TOKEN}")
        if not bot:
            raise SettingsError(f"SLACK_APP_TOKEN is set without a bot token. {MEND_BOT_TOKEN}")
        if app.startswith("xox"):
            raise SettingsError(f"SLACK_APP_TOKEN is not an app-level token. {MEND_APP_TOKEN}")
        if not app and not self.signing_secret:
            raise SettingsError(
                "Slack needs SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET to verify "
                "HTTP requests. Both are under the app's Basic Information."
            )
        return Credentials(self.api_url, bot, app, self.signing_secret.get_secret_value(), swapped)
