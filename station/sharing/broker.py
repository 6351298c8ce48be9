"""The line to the broker: topics, credentials, and why it is down. paho keeps it up in a thread.

Everything is sent once, unacknowledged, and only while connected. `exchange` asks again for what
the journal misses, and a cue is better lost than late or repeated.
"""

import socket
import ssl
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from rules.errors import BadInput
from station.sharing.exchange import EVERYONE
from station.sharing.peers import SILENT_AFTER, in_topic
from station.sharing.settings import MqttSettings

KEEPALIVE = 6
CONNECT_SECONDS = 3
RETRY_SECONDS = 1, 2
PLAY_GOES_ON = "Play goes on, and results are shared later."
LOST = f"Lost the broker. {PLAY_GOES_ON}"
FORBIDDEN = "The broker passes on nothing from here. Check that 'username' is a station's."
NO_CHECK_TIME = 0x200000
"""OpenSSL's X509_V_FLAG_NO_CHECK_TIME, which Python does not name."""


@dataclass(frozen=True)
class Connected:
    pass


@dataclass(frozen=True)
class Left:
    """The broker has lost a station of this name."""

    name_in_topic: str


@dataclass(frozen=True)
class Packet:
    sender: str
    payload: bytes
    retained: bool


@dataclass(frozen=True)
class Fired:
    """Another station has just fired the output of this name."""

    output: str


Arrival = Connected | Left | Packet | Fired


class Broker:
    def __init__(
        self, settings: MqttSettings, name: str, writer: str, arrive: Callable[[Arrival], None]
    ) -> None:
        """`arrive` is called in paho's thread."""
        self._settings, self._writer, self._arrive = settings, writer, arrive
        self._root = f"dicestation/{settings.event}"
        self._name = in_topic(name)
        self.connected = self._closing = False
        self._presence = threading.Lock()
        self._trouble: str | None = None
        self._echo_at, self._has_echoed = 0.0, False
        self._client = client = Client(CallbackAPIVersion.VERSION2, f"dicestation-{writer}")
        if settings.username:
            password = settings.password.get_secret_value() if settings.password else None
            client.username_pw_set(settings.username, password)
        if settings.tls:
            client.tls_set_context(_tls(settings))
        client.will_set(self._cue_topic("presence"), "offline", retain=True)
        client.connect_timeout = CONNECT_SECONDS
        client.reconnect_delay_set(*RETRY_SECONDS)
        client.on_socket_open = _send_without_delay
        client.on_connect, client.on_connect_fail = self._on_connect, self._on_connect_fail
        client.on_disconnect, client.on_message = self._on_disconnect, self._on_message

    @property
    def trouble(self) -> str | None:
        if not self.connected or time.monotonic() - self._echo_at <= SILENT_AFTER:
            return self._trouble
        # A broker accepts a subscription that its access list forbids, and just sends nothing.
        return LOST if self._has_echoed else FORBIDDEN

    def open(self) -> None:
        self._client.connect_async(*self._settings.address, keepalive=KEEPALIVE)
        self._client.loop_start()

    def close(self) -> None:
        self._closing = True
        self._say_presence()
        self.connected = False
        self._client.disconnect()
        self._client.loop_stop()

    def send(self, to: str, payload: bytes) -> None:
        if self.connected:
            self._client.publish(f"{self._root}/journal/{to}/{self._writer}", payload)

    def cue(self, subject: str, payload: str, *, retain: bool = False) -> None:
        if self.connected:
            self._client.publish(self._cue_topic(subject), payload, retain=retain)

    def _say_presence(self) -> None:
        """paho's thread must not answer the echo of a goodbye with 'online'."""
        with self._presence:
            self.cue("presence", "offline" if self._closing else "online", retain=True)

    def _cue_topic(self, subject: str) -> str:
        return f"{self._root}/cues/{self._name}/{subject}"

    def _on_connect(self, client: Client, _: Any, __: Any, reason: ReasonCode, ___: Any) -> None:
        if reason.is_failure:
            credentials = reason in ("Not authorized", "Bad user name or password")
            advice = "Check 'username' and 'password'." if credentials else f"{reason}."
            self._trouble = f"The broker refused this station. {advice}"
            return
        journal = [f"journal/{to}/+" for to in (EVERYONE, self._writer)]
        topics = (*journal, "cues/+/presence", "cues/+/output/+")
        client.subscribe([(f"{self._root}/{topic}", 0) for topic in topics])
        self._echo_at, self._has_echoed = time.monotonic(), False
        self.connected, self._trouble = True, None
        self._say_presence()
        self._arrive(Connected())

    def _on_connect_fail(self, *_: Any) -> None:
        # paho calls this while it handles the error, and passes it nowhere.
        error = sys.exception()
        if isinstance(error, ssl.SSLCertVerificationError):
            self._trouble = f"The broker's certificate is not trusted: {error.verify_message}."
        elif isinstance(error, ssl.SSLError | ConnectionResetError) and self._settings.tls:
            self._trouble = "The broker does not speak TLS on that port. Check 'port' and 'tls'."
        else:
            self._trouble = f"Cannot reach the broker at {self._settings.host}. {PLAY_GOES_ON}"

    def _on_disconnect(self, *_: Any) -> None:
        if self.connected:
            self._trouble = LOST
        self.connected = False
        self._trouble = self._trouble or "The broker hung up at once. Check 'port' and 'tls'."

    def _on_message(self, _: Client, __: Any, message: MQTTMessage) -> None:
        section, about, *rest = message.topic.removeprefix(f"{self._root}/").split("/")
        last = rest[-1]
        if section == "journal" and last == self._writer:
            self._echo_at, self._has_echoed = time.monotonic(), True
        elif section == "journal":
            self._arrive(Packet(last, bytes(message.payload), message.retain))
        elif rest[0] == "output":
            if about != self._name and not message.retain:
                self._arrive(Fired(last))
        elif message.payload == b"offline" and not message.retain:
            if about == self._name and not self._closing:
                # The last will of an earlier boot, or of a namesake.
                self._say_presence()
            self._arrive(Left(about))


def _send_without_delay(_: Client, __: Any, line: Any) -> None:
    with suppress(OSError):
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _tls(settings: MqttSettings) -> ssl.SSLContext:
    if isinstance(settings.tls, bool):
        return ssl.create_default_context()
    try:
        context = ssl.create_default_context(cafile=settings.tls)
    except OSError as error:
        raise BadInput(f"Cannot use {settings.tls} as a certificate. Check 'tls'.") from error
    # The file names the one broker to trust, whatever address the venue has given it, and a Pi
    # that has been in a cupboard does not know the date.
    context.check_hostname = False
    # Set whole, as Python 3.13's defaults refuse a home-made authority that 3.11's accept.
    context.verify_flags = ssl.VERIFY_X509_PARTIAL_CHAIN | NO_CHECK_TIME
    return context
