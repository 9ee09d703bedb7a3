"""The core's settings, read from the environment and a `.env` file."""

import os
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)

from pitwall.env_file import OURS, EnvFile, read_env_file, tidy

ENV_FILE = Path(".env")


class SettingsError(Exception):
    """Settings cannot be used. Each argument names a variable and never shows its value."""

    def __str__(self) -> str:
        return "\n".join(self.args)


class Environment(dict[str, str]):
    """The variables that are set. The process's own win over the file's; an empty one is unset."""

    def __init__(self, saved: EnvFile) -> None:
        own = {name: tidy(v) if OURS.fullmatch(name) else v for name, v in os.environ.items()}
        super().__init__({name: value for name, value in (saved.values | own).items() if value})
        self.places = {name: saved.at(n) for name, n in saved.lines.items() if name not in own}
        """The file and line of each variable that came from the file."""


def read_environment(env_file: Path = ENV_FILE) -> dict[str, str]:
    """Return the variables that are set, or raise `SettingsError` with the file's faults."""
    saved = read_env_file(env_file)
    if saved.faults:
        raise SettingsError(*(fault.message for fault in saved.faults))
    return Environment(saved)


class Variables(BaseModel):
    """Settings whose aliases are the names of environment variables."""

    model_config = ConfigDict(
        frozen=True, validate_by_name=True, hide_input_in_errors=True, allow_inf_nan=False
    )

    @classmethod
    def load(cls, environment: Mapping[str, str] | None = None) -> Self:
        variables = read_environment() if environment is None else environment
        places = variables.places if isinstance(variables, Environment) else {}
        given = {name: value for name, value in variables.items() if value != ""}
        try:
            return cls.model_validate(given, by_name=False, by_alias=True)
        except ValidationError as error:
            problems = []
            for problem in error.errors():
                name = str(problem["loc"][0]) if problem["loc"] else ""
                cause = problem["msg"].removeprefix("Value error, ")
                problems.append(": ".join(filter(None, [places.get(name), name, cause])))
            raise SettingsError(*dict.fromkeys(problems)) from None

    @classmethod
    def names(cls) -> set[str]:
        """Return the variables of this class, and of its subclasses that have been imported."""
        names = {name for subclass in cls.__subclasses__() for name in subclass.names()}
        for field in cls.model_fields.values():
            alias = field.validation_alias
            choices = alias.choices if isinstance(alias, AliasChoices) else [alias]
            names.update(choice for choice in choices if isinstance(choice, str))
        return names


def _web_address(url: str) -> str:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:  # its message would quote the value
        usable = False
    if not usable or re.search(r"\s", url):
        raise ValueError("must be an address such as https://host or http://host:8080")
    return url


def _broker_address(url: str) -> str:
    try:
        if url.startswith(("mqtt://", "mqtts://")):
            _web_address(url.replace("mqtt", "http", 1))
            return url
    except ValueError:
        pass
    raise ValueError("must be an address such as mqtts://host:8883, or mqtt://host for no TLS")


def _header_safe(key: SecretStr) -> SecretStr:
    bare = key.get_secret_value().removeprefix("Bearer ")
    if not re.fullmatch("[!-~]+", bare):
        raise ValueError("holds a space or a stray character; copy the key again")
    return SecretStr(bare)


WebAddress = Annotated[str, AfterValidator(_web_address)]
ApiKey = Annotated[SecretStr, AfterValidator(_header_safe)]


class Settings(Variables):
    home: Path = Field(default_factory=lambda: user_data_path("pitwall"), alias="PITWALL_HOME")
    offline: bool = Field(default=False, alias="PITWALL_OFFLINE")
    jolpica_url: WebAddress = Field(default="https://api.jolpi.ca", alias="PITWALL_JOLPICA_URL")
    jolpica_hourly_limit: int = Field(default=500, ge=2, alias="PITWALL_JOLPICA_HOURLY_LIMIT")
    f1db_url: WebAddress = Field(default="https://github.com", alias="PITWALL_F1DB_URL")
    openf1_url: WebAddress = Field(default="https://api.openf1.org", alias="PITWALL_OPENF1_URL")
    openf1_mqtt_url: Annotated[str, AfterValidator(_broker_address)] = Field(
        default="mqtts://mqtt.openf1.org:8883", alias="PITWALL_OPENF1_MQTT_URL"
    )
    openf1_username: str | None = Field(default=None, alias="OPENF1_USERNAME")
    openf1_password: SecretStr | None = Field(default=None, alias="OPENF1_PASSWORD")
    now: datetime | None = Field(default=None, alias="PITWALL_NOW")
    direct: bool = Field(default=True, alias="PITWALL_DIRECT")

    google_api_key: ApiKey | None = Field(
        default=None, validation_alias=AliasChoices("GOOGLE_API_KEY", "GEMINI_API_KEY")
    )
    openai_api_key: ApiKey | None = Field(default=None, alias="OPENAI_API_KEY")
    model: str = Field(default="gemini-flash-latest", alias="PITWALL_MODEL")
    fallback_model: str | None = Field(default=None, alias="PITWALL_FALLBACK_MODEL")
    voice: Literal["facts", "model"] = Field(default="facts", alias="PITWALL_VOICE")
    model_url: WebAddress | None = Field(default=None, alias="PITWALL_MODEL_URL")
    model_timeout: float = Field(default=30, gt=0, alias="PITWALL_MODEL_TIMEOUT")
    max_llm_calls: int = Field(default=6, ge=1, alias="PITWALL_MAX_LLM_CALLS")
    adk_max_llm_calls: int | None = Field(default=None, alias="ADK_MAX_LLM_CALLS")

    @property
    def has_model(self) -> bool:
        return self.google_api_key is not None or self.model.startswith("openai/")

    @property
    def openf1_account(self) -> tuple[str, SecretStr] | None:
        name, password = self.openf1_username, self.openf1_password
        return (name, password) if name and password else None

    @property
    def fallback(self) -> str | None:
        """The model that is asked while the first one's quota is spent."""
        if self.fallback_model is None and not self.model.startswith("openai/"):
            return "gemini-flash-lite-latest"
        return None if self.fallback_model == "none" else self.fallback_model

    @property
    def backstop(self) -> int:
        """ADK's own limit on model calls, which raises where the budget would have answered."""
        return self.max_llm_calls + 2 if self.adk_max_llm_calls is None else self.adk_max_llm_calls

    @field_validator("home")
    @classmethod
    def _expand_home(cls, home: Path) -> Path:
        try:
            os.fsencode(home)
            return home.expanduser().absolute()
        except UnicodeEncodeError:
            raise ValueError("has letters that this locale lacks; set LC_ALL=C.UTF-8") from None
        except RuntimeError:
            raise ValueError("starts with ~ and no known user; write the whole path") from None

    @field_validator("voice", mode="before")
    @classmethod
    def _any_case(cls, voice: object) -> object:
        return voice.lower() if isinstance(voice, str) else voice

    @field_validator("now", mode="before")
    @classmethod
    def _read_iso(cls, now: object) -> object:
        """Pydantic would take `2024` for seconds since 1970."""
        try:
            return datetime.fromisoformat(now) if isinstance(now, str) else now
        except ValueError:
            raise ValueError("must be an ISO instant, such as 2024-11-03T19:00:00Z") from None

    @field_validator("now")
    @classmethod
    def _default_to_utc(cls, now: datetime | None) -> datetime | None:
        return now.replace(tzinfo=UTC) if now and now.tzinfo is None else now

    @model_validator(mode="after")
    def _models_share_a_server(self) -> Self:
        if len({name.startswith("openai/") for name in (self.model, self.fallback) if name}) > 1:
            raise ValueError(
                "PITWALL_FALLBACK_MODEL is asked on PITWALL_MODEL's server, so both or neither "
                "must start with openai/"
            )
        return self

    @model_validator(mode="after")
    def _account_is_whole(self) -> Self:
        if bool(self.openf1_username) != bool(self.openf1_password):
            raise ValueError("OPENF1_USERNAME and OPENF1_PASSWORD go together; set both or neither")
        return self

    @model_validator(mode="after")
    def _budget_is_below_backstop(self) -> Self:
        if self.max_llm_calls >= self.backstop:
            raise ValueError(
                f"PITWALL_MAX_LLM_CALLS ({self.max_llm_calls}) must be below "
                f"ADK_MAX_LLM_CALLS ({self.backstop})"
            )
        return self
