"""The `mqtt` section of the configuration: the broker, and the event that this station is at."""

import re
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, SecretStr, field_validator, model_validator

from rules.yamlfile import Name, Settings

HOST = re.compile(r"[\w-]{1,63}(\.[\w-]{1,63})*\.?|[0-9a-f]*(:[0-9a-f]*){2,}", re.IGNORECASE)


class MqttSettings(Settings):
    host: str = "127.0.0.1"
    port: int | None = Field(None, ge=1, le=65535)
    """By default 1883, or 8883 with `tls`."""
    event: Annotated[Name, Field(max_length=60)] = "event"
    username: str | None = Field(None, max_length=200)
    password: SecretStr | None = None
    tls: bool | Path = False
    """True to trust the system's certificates, or the file of the one to trust."""

    @property
    def address(self) -> tuple[str, int]:
        return self.host, self.port or (8883 if self.tls else 1883)

    @field_validator("host")
    @classmethod
    def _bare_host(cls, host: str) -> str:
        host = host.strip()
        if not HOST.fullmatch(host):
            raise ValueError("Expected only a name or an address, with the port under 'port'")
        return host

    @field_validator("event")
    @classmethod
    def _named(cls, event: str) -> str:
        if not event:
            raise ValueError("An event's name needs a letter or a digit")
        return event

    @model_validator(mode="before")
    @classmethod
    def _password_as_text(cls, data: Any) -> Any:
        # Refused here and not in its field, whose error would repeat the password.
        for key, value in data.items() if isinstance(data, dict) else ():
            if str(key).lower() == "password" and type(value) not in (str, int, type(None)):
                raise ValueError("Put the password in quotes")
        return data

    @model_validator(mode="after")
    def _password_has_a_user(self) -> Self:
        if self.password and not self.username:
            raise ValueError("A password needs a 'username' beside it")
        return self
