"""Trying a webhook before it is saved, by posting one line to its channel."""

from contextlib import closing

from rules.errors import BadInput
from station.discord.settings import DiscordSettings
from station.discord.webhook import Webhook

GREETING = "Dice Station can post results here."
TROUBLE = {
    "slow down": "Discord asks for a pause. Try again in a moment.",
    "not taken": "Cannot reach Discord. Check that this station is on the internet.",
    "unsure": "Discord did not answer. Look in the channel for the message.",
    "refused": "Discord refused the message. A forum's webhook needs a thread_id.",
    "gone": "Discord does not know this webhook. Copy its address again.",
}


def try_webhook(settings: DiscordSettings) -> None:
    """Raises `BadInput` unless Discord takes the message."""
    with closing(Webhook(settings.webhook.get_secret_value())) as webhook:
        reply = webhook.post(GREETING, lambda: None)
    if reply.verdict != "done":
        raise BadInput(TROUBLE[reply.verdict])
