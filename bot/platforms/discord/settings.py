"""Discord's variables."""

import re
from typing import Self

from pydantic import Field, SecretStr, field_validator, model_validator

from pitwall.settings import Variables

NEW_TOKEN = (
    "open your application at https://discord.com/developers/applications, press Reset Token on "
    "its Bot page, and copy that (not the client secret or the public key)"
)


class DiscordSettings(Variables):
    token: SecretStr = Field(default=SecretStr(""), alias="DISCORD_TOKEN")
    shard_count: int | None = Field(default=None, ge=1, alias="PITWALL_DISCORD_SHARD_COUNT")
    shard_ids: tuple[int, ...] = Field(default=(), alias="PITWALL_DISCORD_SHARD_IDS")

    @property
    def shards(self) -> list[int]:
        """The shards of this process; none unless sharding is set up."""
        return sorted(set(self.shard_ids or range(self.shard_count or 0)))

    @property
    def share(self) -> float:
        """This process's part of the bot's servers, and so of its allowance of requests."""
        return len(self.shards) / self.shard_count if self.shard_count else 1

    @field_validator("token")
    @classmethod
    def _bare_token(cls, token: SecretStr) -> SecretStr:
        bare = token.get_secret_value().removeprefix("Bot ").strip()
        if not re.fullmatch(r"[!-~]*", bare):
            raise ValueError(f"has spaces or characters that no token has: {NEW_TOKEN}")
        return SecretStr(bare)

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _split_ids(cls, ids: object) -> object:
        return ids.replace(",", " ").split() if isinstance(ids, str) else ids

    @model_validator(mode="after")
    def _ids_are_shards(self) -> Self:
        if self.shard_ids and self.shard_count is None:
            raise ValueError("PITWALL_DISCORD_SHARD_IDS needs PITWALL_DISCORD_SHARD_COUNT")
        if self.shard_count and not all(0 <= id < self.shard_count for id in self.shard_ids):
            raise ValueError(
                f"PITWALL_DISCORD_SHARD_IDS must be from 0 to {self.shard_count - 1}, "
                "one less than PITWALL_DISCORD_SHARD_COUNT"
            )
        return self
