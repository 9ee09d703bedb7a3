"""Why OpenF1 gave nothing."""

from pitwall.errors import PitWallError, SourceUnavailable


class Unavailable(SourceUnavailable):
    """`key` words it for a fan."""

    def __init__(
        self, reason: str, key: str = "track.error.unavailable", **details: object
    ) -> None:
        message = f"this is not held, and OpenF1 cannot be asked now ({reason})"
        PitWallError.__init__(self, message, key, **details)
        self.reason = reason


class Locked(Unavailable):
    """With no account, OpenF1 answers nothing from 30 minutes before a session until 30 after."""

    def __init__(self, minutes: int | None = None) -> None:
        reason = "it is closed without an account while a session is on"
        if minutes is None:
            super().__init__(reason, "track.error.locked_late")
        else:
            super().__init__(f"{reason}; try in {minutes} min", "track.error.locked", count=minutes)


class AccountRefused(Unavailable):
    def __init__(self) -> None:
        super().__init__("OpenF1 refused OPENF1_USERNAME and OPENF1_PASSWORD")
