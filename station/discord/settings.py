"""The `discord` section of the configuration. The webhook's address is secret, even in errors."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, SecretStr, model_validator

from rules.yamlfile import Settings

WEBHOOK = re.compile(
    r"(https://[a-z0-9.-]+|http://127\.0\.0\.1)(:[0-9]{1,5})?"
    r"/api(/v[0-9]+)?/webhooks/[0-9]+/[\w-]+/?(\?[\w=&]*)?",
    re.ASCII | re.IGNORECASE,
)


class DiscordSettings(Settings):
    webhook: SecretStr = SecretStr("")

    @model_validator(mode="after")
    def _is_a_webhook(self) -> Self:
        # Checked here and not in its field, whose error would repeat the address.
        if not WEBHOOK.fullmatch(self.webhook.get_secret_value().strip()):
            raise ValueError("Under 'webhook', paste what Discord's 'Copy Webhook URL' gives")
        return self


def _webhook_alone(given: Any) -> Any:
    """The address may also stand straight after `discord:`."""
    return given if isinstance(given, dict | DiscordSettings | None) else {"webhook": str(given)}


DiscordSection = Annotated[DiscordSettings | None, BeforeValidator(_webhook_alone)]
