"""Turn a bug into a short apology whose reference finds it in the log."""

import logging
import secrets

from pitwall.cards.reply import Reply
from pitwall.cards.wording import wording

log = logging.getLogger(__name__)


def apologise(what_happened: str, language: str | None) -> Reply:
    """Log the exception that is being handled, if there is one, and word the apology."""
    reference = secrets.token_hex(4)
    log.exception(what_happened, extra={"reference": reference})
    say = wording(language)
    return Reply(say("desk.bug", reference=reference), language=say.language)
