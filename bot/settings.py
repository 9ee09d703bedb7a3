"""The settings of the chat bot, on top of the core's."""

from fnmatch import fnmatchcase
from typing import Literal

from pydantic import Field, SecretStr, field_validator

from pitwall.settings import Settings
from pitwall.turns import MAX_QUESTION_LENGTH

POSTGRES_SCHEMES = ("postgres", "postgresql", "postgresql+asyncpg")


class BotSettings(Settings):
    database_url: SecretStr | None = Field(default=None, alias="PITWALL_DATABASE_URL")
    host: str = Field(default="127.0.0.1", alias="PITWALL_HOST")
    port: int = Field(default=3000, ge=0, le=65535, alias="PITWALL_PORT")

    user_questions_per_minute: int = Field(
        default=20, ge=1, alias="PITWALL_USER_QUESTIONS_PER_MINUTE"
    )
    daily_llm_calls: int = Field(default=5000, ge=0, alias="PITWALL_DAILY_LLM_CALLS")
    max_question_length: int = Field(
        default=MAX_QUESTION_LENGTH,
        ge=1,
        le=MAX_QUESTION_LENGTH,
        alias="PITWALL_MAX_QUESTION_LENGTH",
    )
    queue_length: int = Field(default=2000, ge=1, alias="PITWALL_QUEUE_LENGTH")
    model_concurrency: int = Field(default=16, ge=1, alias="PITWALL_MODEL_CONCURRENCY")
    replays_per_workspace: int = Field(default=3, ge=0, alias="PITWALL_REPLAYS_PER_WORKSPACE")
    allowed_workspaces: tuple[str, ...] = Field(default=(), alias="PITWALL_ALLOWED_WORKSPACES")

    thread_days: float = Field(default=30, gt=0, le=36500, alias="PITWALL_THREAD_DAYS")
    drain_seconds: float = Field(default=25, ge=0, le=3600, alias="PITWALL_DRAIN_SECONDS")

    log_level: Literal["debug", "info", "warning", "error"] = Field(
        default="info", alias="PITWALL_LOG_LEVEL"
    )
    log_format: Literal["json", "text"] | None = Field(default=None, alias="PITWALL_LOG_FORMAT")

    def serves(self, workspace: str) -> bool:
        """Tell whether the allow-list, if there is one, has this workspace."""
        allowed = self.allowed_workspaces
        return not allowed or any(fnmatchcase(workspace, pattern) for pattern in allowed)

    @field_validator("allowed_workspaces", mode="before")
    @classmethod
    def _split(cls, ids: object) -> object:
        return ids.replace(",", " ").split() if isinstance(ids, str) else ids

    @field_validator("log_level", "log_format", mode="before")
    @classmethod
    def _ignore_case(cls, word: object) -> object:
        return word.lower() if isinstance(word, str) else word

    @field_validator("database_url")
    @classmethod
    def _is_postgres(cls, url: SecretStr | None) -> SecretStr | None:
        if url and url.get_secret_value().partition("://")[0] not in POSTGRES_SCHEMES:
            raise ValueError("must start with postgresql://; leave it unset for SQLite")
        return url
