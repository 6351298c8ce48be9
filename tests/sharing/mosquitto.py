"""A Mosquitto that skips the test if it is not installed, and a prop that listens to it."""

import json
from functools import partial

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from simulation import network
from simulation.network import LOOPBACK
from tests.bench import until
from tests.needs import program

Mosquitto = partial(network.Mosquitto, program=program)


class Prop:
    """Node-RED, or a door: it subscribes, and keeps what it hears."""

    def __init__(self, broker, topic="#", user=None):
        self.heard = []
        self.subscriptions = 0
        self.client = client = Client(CallbackAPIVersion.VERSION2)
        if user:
            client.username_pw_set(user, broker.password(user))
        client.reconnect_delay_set(0.05, 0.05)
        client.on_connect = lambda *_: client.subscribe(topic)
        client.on_subscribe = self._subscribed
        client.on_message = lambda _, __, message: self.heard.append(message)
        client.connect(LOOPBACK, broker.port)
        client.loop_start()
        until(lambda: self.subscriptions)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.client.disconnect()
        self.client.loop_stop()

    def cues(self, subject):
        payloads = [m.payload for m in self.heard if m.topic.endswith(f"/{subject}")]
        return [p.decode() if subject == "presence" else json.loads(p) for p in payloads]

    def _subscribed(self, *_):
        self.subscriptions += 1
