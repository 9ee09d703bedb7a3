"""Read from a 429 when a model can be asked again."""

from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field, ValidationError

# Gemini's daily quotas start again at midnight, Pacific time.
_PACIFIC = ZoneInfo("America/Los_Angeles")
_LONGEST_SECONDS = 25 * 3600


class _Violation(BaseModel):
    quota: str = Field(default="", alias="quotaId")


class _Detail(BaseModel):
    """A `QuotaFailure`, a `RetryInfo`, or something else."""

    violations: list[_Violation] = []
    delay: str = Field(default="", alias="retryDelay")


class _Error(BaseModel):
    details: list[_Detail]


class _Body(BaseModel):
    error: _Error


def resumes_at(error: Exception, now: datetime) -> datetime | None:
    """Return None if the server did not say."""
    details = _details(error)
    quotas = " ".join(each.quota for detail in details for each in detail.violations)
    headers = getattr(getattr(error, "response", None), "headers", None) or {}
    delays = [*(detail.delay for detail in details), headers.get("retry-after", "")]
    seconds = max(map(_seconds, delays))
    # When the day is spent, the delay is sometimes that of the minute.
    if "PerDay" in quotas and seconds < 3600:
        tomorrow = now.astimezone(_PACIFIC).date() + timedelta(days=1)
        return datetime.combine(tomorrow, time(), _PACIFIC).astimezone(UTC)
    seconds = seconds or 60 * ("PerMinute" in quotas)
    return now + timedelta(seconds=seconds) if seconds else None


def _details(error: Exception) -> list[_Detail]:
    try:
        return _Body.model_validate(getattr(error, "details", None)).error.details
    except ValidationError:
        return []


def _seconds(delay: str) -> float:
    with suppress(ValueError):
        if (seconds := float(delay.removesuffix("s"))) > 0:
            return min(seconds, _LONGEST_SECONDS)
    return 0
