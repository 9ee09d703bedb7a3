"""What a user, and the bot itself, may do in a channel."""

import logging

from bot.chat import CannotPost, DeliveryError, Gone, Place
from bot.languages import phrase
from bot.platforms.slack.api import INVITE, Api, Json

logger = logging.getLogger(__name__)


async def may_manage(api: Api, place: Place, user: str) -> bool:
    """Allow a workspace's admins and owners, the channel's creator, and anyone in a DM.

    Raises `TryLater` if Slack cannot say just now.
    """
    if place.channel.startswith("D"):
        return True
    person = await _look_up(api, "users.info", "user", user)
    # A shared channel has members who are admins of some other workspace.
    teams = {
        person.get("team_id", place.workspace),
        *person.get("enterprise_user", {}).get("teams", []),
    }
    if place.workspace in teams and (person.get("is_admin") or person.get("is_owner")):
        return True
    channel = await _look_up(api, "conversations.info", "channel", place.channel)
    return channel.get("creator") == user


async def check_channel(api: Api, place: Place) -> None:
    """Raise `CannotPost` if Slack says that the bot cannot post here."""
    try:
        channel = (await api.call("conversations.info", channel=place.channel)).get("channel", {})
    except Gone:
        # Slack hides private channels and DMs from those who are not in them.
        in_dm = place.channel.startswith("D")
        raise CannotPost(phrase("slack_other_dm") if in_dm else INVITE) from None
    except DeliveryError as error:
        logger.warning("Could not check a Slack channel: %s", error)
        return
    if channel.get("is_archived"):
        raise CannotPost(phrase("slack_archived"))
    if channel.get("is_member") is False and not place.channel.startswith("D"):
        raise CannotPost(INVITE)
    if channel.get("is_read_only"):
        raise CannotPost(phrase("slack_read_only"))


async def _look_up(api: Api, method: str, subject: str, key: str) -> Json:
    try:
        found: Json = (await api.call(method, **{subject: key})).get(subject) or {}
    except (CannotPost, Gone) as error:
        logger.warning("%s failed, so it grants no rights: %s", method, error)
        return {}
    return found
