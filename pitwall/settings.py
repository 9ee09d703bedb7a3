"""The core's settings, read from the environment and a `.env` file."""

import os
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)


class SettingsError(Exception):
    """A setting cannot be used. The message names the variable and never shows its value."""


def read_environment(env_file: Path = Path(".env")) -> dict[str, str]:
    """Return the variables that are set. The environment wins over the file."""
    saved = dotenv_values(env_file, encoding="utf-8-sig", interpolate=False)
    merged = {**saved, **os.environ}
    return {name: value.strip() for name, value in merged.items() if value and value.strip()}


class Variables(BaseModel):
    """Settings whose aliases are the names of environment variables."""

    model_config = ConfigDict(frozen=True, validate_by_name=True, hide_input_in_errors=True)

    @classmethod
    def load(cls, environment: Mapping[str, str] | None = None) -> Self:
        variables = read_environment() if environment is None else environment
        try:
            return cls.model_validate(variables, by_name=False, by_alias=True)
        except ValidationError as error:
            problems = [
                ": ".join([*map(str, problem["loc"]), problem["msg"].removeprefix("Value error, ")])
                for problem in error.errors()
            ]
            raise SettingsError("; ".join(problems)) from None


class Settings(Variables):
    home: Path = Field(default_factory=lambda: user_data_path("pitwall"), alias="PITWALL_HOME")
    offline: bool = Field(default=False, alias="PITWALL_OFFLINE")
    jolpica_url: str = Field(
        default="https://api.jolpi.ca", alias="PITWALL_JOLPICA_URL", pattern="^https?://"
    )
    now: datetime | None = Field(default=None, alias="PITWALL_NOW")
    direct: bool = Field(default=True, alias="PITWALL_DIRECT")

    google_api_key: SecretStr | None = Field(default=None, alias="GOOGLE_API_KEY")
    openai_api_key: SecretStr | None = Field(default=None, alias="OPENAI_API_KEY")
    model: str = Field(default="gemini-flash-latest", alias="PITWALL_MODEL")
    model_url: str | None = Field(default=None, alias="PITWALL_MODEL_URL", pattern="^https?://")
    model_timeout: float = Field(default=30, gt=0, alias="PITWALL_MODEL_TIMEOUT")
    max_llm_calls: int = Field(default=6, ge=1, alias="PITWALL_MAX_LLM_CALLS")
    adk_max_llm_calls: int | None = Field(default=None, alias="ADK_MAX_LLM_CALLS")

    @property
    def has_model(self) -> bool:
        return self.google_api_key is not None or self.model.startswith("openai/")

    @property
    def backstop(self) -> int:
        """ADK's own limit on model calls, which raises where the budget would have answered."""
        return self.max_llm_calls + 2 if self.adk_max_llm_calls is None else self.adk_max_llm_calls

    @field_validator("home")
    @classmethod
    def _expand_home(cls, home: Path) -> Path:
        return home.expanduser().absolute()

    @field_validator("now")
    @classmethod
    def _default_to_utc(cls, now: datetime | None) -> datetime | None:
        return now.replace(tzinfo=UTC) if now and now.tzinfo is None else now

    @model_validator(mode="after")
    def _budget_is_below_backstop(self) -> Self:
        if self.max_llm_calls >= self.backstop:
            raise ValueError(
                f"PITWALL_MAX_LLM_CALLS ({self.max_llm_calls}) must be below "
                f"ADK_MAX_LLM_CALLS ({self.backstop})"
            )
        return self
