"""Whole stations on a real Mosquitto: sharing, faults, and the configuration that we ship."""

import subprocess
import threading
import time
import zlib

import pytest

from rules.errors import BadInput
from station.app.config import load_config
from station.sharing import broker as line
from station.sharing import inbox
from station.sharing.settings import MqttSettings
from station.sharing.sync_status import SyncStatus
from tests.bench import station_in, until
from tests.conftest import serving
from tests.devices.rig import fault_of
from tests.needs import program
from tests.sharing.mosquitto import Mosquitto, Prop
from tests.sharing.room import clerking, enrol, holds, roll


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    with Mosquitto(tmp_path_factory.mktemp("broker"), shipped=True) as running:
        yield running


def signing_in(folder, broker, name="medbay", user="station", **changes):
    mqtt = {"port": broker.port, "username": user, "password": broker.password(user)}
    return station_in(folder / name, name=name, mqtt=mqtt | changes)


def test_a_dead_broker_is_a_fault_and_what_was_played_meanwhile_is_shared_later(start, broker):
    medbay, reactor = start("medbay"), start("reactor")
    broker.kill()
    assert "Play goes on" in until(lambda: fault_of(medbay, "mqtt"))
    result = clerking(medbay, roll)
    until(lambda: medbay.services.get(SyncStatus).unshared == 1)
    broker.start()
    until(lambda: holds(reactor, result))
    until(lambda: not medbay.services.get(SyncStatus).unshared and not medbay.loop.view.faults)
    assert reactor.loop.view.roll.result is None


def test_the_sample_crew_stays_away_from_an_event(start):
    sheets = clerking(start("medbay", samples=True), lambda clerk: list(clerk.sheets))
    assert "job/surgery" in sheets
    assert not [id for id in sheets if id.startswith("character/")]


def test_bad_messages_are_counted_and_play_goes_on(start, broker, monkeypatch):
    monkeypatch.setattr(inbox, "LARGEST_PACKET", 50_000)
    medbay, reactor = start("medbay"), start("reactor")
    until(lambda: reactor.services.get(SyncStatus).peers and medbay.services.get(SyncStatus).peers)
    topic = "dicestation/spring/journal/all/"
    with Prop(broker, "nothing") as prop:
        for payload in b"", b"hello", bytes(50_001), zlib.compress(b'{"version": 2}'):
            prop.client.publish(topic + "0" * 12, payload)
        prop.client.publish(topic + "node-red", b"{}")
        counts = {"malformed": 2, "oversized": 1, "newer": 1, "foreign": 1}
        until(lambda: reactor.services.get(SyncStatus).ignored == counts)
    result = clerking(medbay, roll)
    until(lambda: holds(reactor, result))


def test_two_stations_with_one_name_say_so(start, broker, tmp_path):
    medbay = start("medbay")
    with station_in(tmp_path / "clone", mqtt={"port": broker.port, "event": "Spring"}):
        assert "same name" in until(lambda: fault_of(medbay, "mqtt"))
    until(lambda: not fault_of(medbay, "mqtt"))


def test_a_journal_from_another_event_waits_for_the_referee(start, broker, tmp_path):
    def spare(event):
        return station_in(
            tmp_path / "spare", name="spare", mqtt={"port": broker.port, "event": event}
        )

    start("old", event="autumn")
    with spare("autumn") as station:
        old = clerking(station, roll)
        until(lambda: station.services.get(SyncStatus).peers)
    medbay = start("medbay")
    with spare("spring") as station, serving(station) as web:
        assert "'autumn'" in until(lambda: fault_of(station, "mqtt"))
        assert web.get("/api/event").json()["other_event"] == "autumn"
        assert not holds(medbay, old)
        web.post("/api/event/join", json={}).raise_for_status()
        until(lambda: holds(medbay, old))


def test_props_hear_cues_but_can_neither_read_the_journal_nor_forge_a_cue(shipped, tmp_path, hurry):
    tls = {"port": shipped.tls_port, "tls": shipped.folder / "broker.crt"}
    with (
        Prop(shipped, user="cues") as door,
        Prop(shipped, user="station") as insider,
        signing_in(tmp_path, shipped) as medbay,
        signing_in(tmp_path, shipped, "reactor", **tls) as reactor,
    ):
        door.client.publish("dicestation/event/cues/medbay/outcome", '"forged"')
        door.client.publish("room/door", "shut")
        until(lambda: any(message.topic == "room/door" for message in door.heard))
        until(lambda: medbay.services.get(SyncStatus).connected)
        clerking(medbay, enrol)
        result = clerking(medbay, roll)
        until(lambda: holds(reactor, result) and door.cues("outcome"))
        until(lambda: any("/journal/" in message.topic for message in insider.heard))
    assert [cue["headline"] for cue in door.cues("outcome")] == ["Success"]
    assert not any("/journal/" in message.topic for message in door.heard)


@pytest.mark.parametrize("trusted", ["authority.crt", "broker.crt"])
def test_a_broker_with_a_home_made_authority_is_trusted_by_either_file(tmp_path, hurry, trusted):
    def certify(name, *signer):
        key = "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"
        files = "-keyout", f"{name}.key", "-out", f"{name}.crt"
        command = [program("openssl"), "req", "-x509", "-subj", f"/CN={name}", *key, *files]
        subprocess.run([*command, *signer], cwd=tmp_path, check=True, capture_output=True)

    certify("authority")
    certify("broker", "-CA", "authority.crt", "-CAkey", "authority.key")
    with (
        Mosquitto(tmp_path, shipped=True) as broker,
        signing_in(tmp_path, broker, port=broker.tls_port, tls=tmp_path / trusted) as medbay,
    ):
        until(lambda: medbay.services.get(SyncStatus).connected or fault_of(medbay, "mqtt"))
        assert not fault_of(medbay, "mqtt")


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda broker: {"password": "hunter2"}, "Check 'username' and 'password'"),
        (lambda broker: {"username": None, "password": None}, "Check 'username' and 'password'"),
        (lambda broker: {"user": "cues"}, "Check that 'username' is a station's"),
        (lambda broker: {"port": broker.tls_port}, "Check 'port' and 'tls'"),
        (lambda broker: {"tls": broker.folder / "broker.crt"}, "Check 'port' and 'tls'"),
        (lambda broker: {"port": broker.tls_port, "tls": True}, "certificate is not trusted"),
        (lambda broker: {"tls": broker.folder / "access"}, "as a certificate"),
    ],
)
def test_a_mistake_shows_as_a_fault(shipped, tmp_path, hurry, monkeypatch, caplog, mistake, advice):
    monkeypatch.setattr(line, "SILENT_AFTER", 0.2)
    with signing_in(tmp_path, shipped, **mistake(shipped)) as medbay:
        assert advice in until(lambda: fault_of(medbay, "mqtt"))
        assert clerking(medbay, roll).body.headline == "Success"
    assert "hunter2" not in caplog.text


def test_the_lines_that_the_install_prints_are_a_configuration_and_outlast_an_upgrade(shipped):
    before = (
        (shipped.folder / "broker.txt").read_text(),
        (shipped.folder / "broker.crt").read_text(),
    )
    with Mosquitto(shipped.folder, shipped=True):
        mqtt = load_config(shipped.folder / "broker.txt").mqtt
    assert mqtt.password.get_secret_value() == shipped.password("station")
    assert before == tuple((shipped.folder / f"broker.{end}").read_text() for end in ("txt", "crt"))


@pytest.mark.parametrize(
    ("section", "message"),
    [
        ("{host: 'mqtt://pi:1883'}", "with the port under 'port'"),
        ("{event: '#'}", "needs a letter or a digit"),
        ("{password: hunter2}", "needs a 'username'"),
        ("{username: a, password: 2.50}", "Put the password in quotes"),
        ("{username: a, pasword: hunter2}", "Did you mean 'password'"),
    ],
)
def test_a_wrong_setting_is_named_and_the_password_is_not(tmp_path, section, message):
    (tmp_path / "station.yaml").write_text(f"mqtt: {section}")
    with pytest.raises(BadInput, match=message) as refusal:
        load_config(tmp_path / "station.yaml")
    assert "hunter2" not in str(refusal.value) and "2.5" not in str(refusal.value)


def test_a_goodbye_is_not_overtaken_by_an_online_that_was_under_way(broker, monkeypatch):
    settings = MqttSettings(host="127.0.0.1", port=broker.port, event="spring")
    medbay = line.Broker(settings, "medbay", "0" * 12, lambda _: None)
    reached = {"online": threading.Event(), "offline": threading.Event()}
    publish = medbay._client.publish

    def publish_in_the_worst_order(topic, payload, retain):
        """The online waits for the goodbye to go first, and the goodbye then lets it follow."""
        if payload == "online":
            reached["online"].set()
            reached["offline"].wait(0.3)
        publish(topic, payload, retain=retain)
        if payload == "offline":
            reached["offline"].set()
            time.sleep(0.1)

    monkeypatch.setattr(medbay._client, "publish", publish_in_the_worst_order)
    with Prop(broker) as door:
        medbay.open()
        until(reached["online"].is_set)
        medbay.close()
        until(lambda: len(door.cues("presence")) == 2)
    assert door.cues("presence") == ["online", "offline"]


def test_a_line_that_falls_silent_is_not_blamed_on_the_username(start, broker, monkeypatch):
    medbay, _ = start("medbay"), start("reactor")
    until(lambda: medbay.services.get(SyncStatus).peers)
    monkeypatch.setattr(line, "SILENT_AFTER", 0)
    assert until(lambda: fault_of(medbay, "mqtt")) == line.LOST
