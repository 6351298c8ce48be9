"""Trying a broker's settings before they are saved. No station or prop hears anything of it."""

import secrets
import threading
import time
from contextlib import closing

from rules.errors import BadInput
from station.sharing.broker import PLAY_GOES_ON, Broker
from station.sharing.settings import MqttSettings

PATIENCE_SECONDS = 6.0
LOOK_SECONDS = 0.05


class _Probe(Broker):
    """It signs in as a station does, but has no presence and no last will."""

    def __init__(self, settings: MqttSettings) -> None:
        super().__init__(settings, "probe", secrets.token_hex(8), lambda _: None)
        self.heard_itself = threading.Event()
        self._client.will_clear()
        self._client.message_callback_add(
            f"{self._root}/journal/{self._writer}/+", lambda *_: self.heard_itself.set()
        )

    def call_itself(self) -> None:
        self.send(self._writer, b"")

    def _say_presence(self) -> None:
        pass


def try_broker(settings: MqttSettings) -> None:
    """Raises `BadInput` unless a message goes to the broker and comes back."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    with closing(_Probe(settings)) as probe:
        probe.open()
        while not probe.heard_itself.wait(LOOK_SECONDS):
            if trouble := probe.trouble:
                raise BadInput(trouble.removesuffix(PLAY_GOES_ON).strip())
            if time.monotonic() > deadline and probe.connected:
                raise BadInput("The broker passes nothing on. Check that the user is a station's.")
            if time.monotonic() > deadline:
                raise BadInput(f"No broker answers at {settings.host}. Check its port too.")
            probe.call_itself()
