"""The settings of the chat bot, on top of the core's."""

from pydantic import Field, SecretStr

from pitwall.settings import Settings


class BotSettings(Settings):
    database_url: SecretStr | None = Field(default=None, alias="PITWALL_DATABASE_URL")
    host: str = Field(default="127.0.0.1", alias="PITWALL_HOST")
    port: int = Field(default=3000, ge=0, le=65535, alias="PITWALL_PORT")
