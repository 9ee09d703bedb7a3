"""Try OpenF1's API and the account, for `pitwall doctor`."""

from typing import Literal

from pitwall.openf1 import feed
from pitwall.openf1.client import OpenF1Client
from pitwall.openf1.errors import AccountRefused, Locked, Unavailable
from pitwall.settings import Settings

State = Literal["ok", "note", "problem"]

_NO_ACCOUNT = (
    "live timing is off, as it needs OPENF1_USERNAME and OPENF1_PASSWORD of a paid account"
)


async def check_up(client: OpenF1Client, settings: Settings, year: int) -> tuple[State, str]:
    """The bot works without OpenF1, so only an account that does not work is a problem."""
    if settings.openf1_username is None:
        try:
            listed = await client.sessions(year) or await client.sessions(year - 1)
        except Locked as error:
            return "note", f"{error.reason}, which is now; {_NO_ACCOUNT}"
        except Unavailable as error:
            return (
                "note",
                f"{error.reason}: check the network and PITWALL_OPENF1_URL; {_NO_ACCOUNT}",
            )
        if not listed:
            lack = f"{settings.openf1_url} lists no session of {year}"
            return "note", f"{lack}: check PITWALL_OPENF1_URL; {_NO_ACCOUNT}"
        return "ok", f"{settings.openf1_url} answered; {_NO_ACCOUNT}"
    try:
        token = await client.token()
    except AccountRefused as error:
        return "problem", f"{error.reason}; check them, and that the account is paid up"
    except Unavailable as error:
        return "problem", f"{error.reason}; check the network and PITWALL_OPENF1_URL"
    try:
        async with feed.listen(settings.openf1_mqtt_url, settings.openf1_username, token.secret):
            return "ok", "the account works, and the broker for live timing let it in"
    except Unavailable as error:
        mend = "check PITWALL_OPENF1_MQTT_URL, and that its port is open"
        return "problem", f"the account works, but {error.reason}; {mend}"
