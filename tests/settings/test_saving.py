"""Saving settings, trying them first, and going back."""

import socket

import httpx
import pytest

from simulation.process import Running
from station.app.config import Config, load_config
from station.app.settings import history
from station.app.settings.form import station_form
from tests.bench import PIN, until
from tests.conftest import serving
from tests.devices.rig import rig
from tests.discord.mock_discord import TOKEN, MockDiscord
from tests.sharing.mosquitto import Mosquitto


def save(web, /, games=None, **changes):
    settings = web.get("/api/settings").json()
    values = {k: v for k, v in (settings["values"] | changes).items() if v is not None}
    body = {"seen": settings["seen"], "values": values, "games": games or {}}
    return web.post("/api/settings", json=body)


def go_back(web, place=0):
    settings = web.get("/api/settings").json()
    body = {"seen": settings["seen"], "number": settings["earlier"][place]["number"]}
    return web.post("/api/settings/back", json=body)


def test_the_form_has_every_key_but_the_one_that_serves_it():
    assert {part.name for part in station_form().parts} == Config.model_fields.keys() - {"web"}


def test_a_laptop_with_no_file_starts_again_by_itself_at_the_same_question(tmp_path):
    with Running(tmp_path) as station:
        assert station.web.get("/api/settings/welcome").json() == {"new": True}
        question = station.begin("beads.test", skill=2)["question"]
        assert save(station.web, name="Medbay", menu=["beads"]).json() == {"restarting": True}
        assert any("Medbay has started again" in line for line in station.process.stdout)
        assert station.state()["station"] == "Medbay"
        assert station.state()["question"] == question
        assert station.web.get("/api/settings/welcome").json() == {"new": False}
        station.process.terminate()
        assert station.process.wait() == 0
    assert load_config(tmp_path / "settings.yaml").samples


def test_a_spoilt_file_of_its_own_does_not_stop_a_laptop(start, tmp_path):
    save(start(), name="first")
    save(start(), name="second")
    (tmp_path / "data/settings.yaml").write_text("nmae: third\n")
    web = start()
    assert web.station.config.name == "first"
    assert until(lambda: web.get("/api/state").json()["faults"])[0]["part"] == "settings"
    assert web.get("/api/settings").json()["file_is"] == "spoilt"
    assert save(web).json() == {"restarting": True}
    assert (tmp_path / "data/settings.yaml.spoilt").read_text() == "nmae: third\n"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"name": ""}, "name: String should have at least 1"),
        ({"menu": ["beeds"]}, "Unknown game 'beeds'"),
        ({"buzzer": {"pin": 13}, "lights": {}}, "GPIO13"),
        ({"booth": {}, "workstation": True}, "A station is a booth or a workstation"),
        ({"web": {"port": 1}}, "web.port can be changed only in the file"),
        ({"look": {"logo": __file__}}, "look.logo can be changed only in the file"),
        ({"mqtt": {"tls": __file__}}, "mqtt.tls can be changed only in the file"),
        ({"games": {"beads": {"sheets": {}}}}, "Unknown setting of beads"),
    ],
)
def test_a_bad_change_says_why_and_changes_nothing(start, tmp_path, changes, message):
    web = start("name: medbay\n")
    refusal = save(web, **changes)
    assert (refusal.status_code, message in refusal.json()["error"]) == (422, True), refusal.text
    assert "line" not in refusal.json()["error"]
    assert (tmp_path / "data.yaml").read_text() == "name: medbay\n"
    assert web.get("/api/settings").json()["earlier"] == []


def test_an_edit_by_hand_is_shown_and_not_overwritten(start, tmp_path):
    web = start("name: medbay\n")
    seen = web.get("/api/settings").json()["seen"]
    (tmp_path / "data.yaml").write_text("name: reactor\n")
    assert web.post("/api/settings", json={"seen": seen, "values": {}}).status_code == 409
    settings = web.get("/api/settings").json()
    assert (settings["file_is"], settings["values"]) == ("edited", {"name": "reactor"})
    assert not settings["new"]


def test_secrets_are_tried_and_kept_but_never_shown(start, tmp_path):
    with MockDiscord() as discord, Mosquitto(tmp_path / "broker") as broker:
        discord.come_online()
        mqtt = f"mqtt: {{port: {broker.port}, username: station, password: hunter22}}\n"
        web = start(f"{mqtt}discord: {discord.url}\n")
        values = web.get("/api/settings").json()["values"]

        def tried(service, **changes):
            body = {"service": service, "values": values[service] | changes}
            return web.post("/api/settings/try", json=body).json().get("error")

        assert tried("mqtt", event="other") is None
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            assert "Cannot reach the broker" in tried("mqtt", port=closed.getsockname()[1])
        assert tried("discord") is None
        assert discord.channel == ["Dice Station can post results here."]
        assert "does not know this webhook" in tried("discord", webhook=f"{discord.url}x")

        save(web, mqtt=values["mqtt"] | {"event": "spring"}, discord=None).raise_for_status()
        web = start(path=tmp_path / "data.yaml")
        assert web.station.config.mqtt.password.get_secret_value() == "hunter22"
        shown = web.get("/api/settings").text
        assert "discord" in str(web.get("/api/settings").json()["earlier"])
        assert TOKEN not in shown
        assert "hunter22" not in shown


def test_the_last_that_worked_outlasts_any_number_of_tries(start, tmp_path, monkeypatch):
    monkeypatch.setattr(history, "MOST_KEPT", 1)
    original, path = "name: medbay  # Ours\n", tmp_path / "data.yaml"
    web = start(original)
    for port in "abc":
        save(web, serial={"port": str(tmp_path / port)}).raise_for_status()
        web = start(path=path)
        until(lambda web=web: web.station.loop.view.faults)
    assert [each["faults"] for each in web.get("/api/settings").json()["earlier"]] == [
        ["serial"],
        [],
    ]
    assert go_back(web, 1).json() == {"restarting": True}
    assert path.read_text() == original


def test_the_bag_goes_in_its_games_file_with_no_restart(start, tmp_path):
    beads = tmp_path / "data/games/beads.yaml"
    beads.parent.mkdir(parents=True)
    beads.write_text("# House rules\nout_of_action_at: 7\n")
    web = start("name: medbay\n")
    games = {"beads": {"bag": {"red": 3, "navy": 8}, "fails": "red"}}
    assert save(web, games).json() == {"restarting": False}
    assert beads.read_text() == "# House rules\nout_of_action_at: 7\nbag:\n  red: 3\n  navy: 8\n"
    (earlier,) = web.get("/api/settings").json()["earlier"]
    assert earlier["changes"] == [
        {"path": ["games", "beads", "bag", "red"], "before": 3, "after": 2}
    ]


@pytest.mark.parametrize(("drafted", "kept"), [("dark", "light"), ("terminal", "terminal")])
def test_saving_keeps_the_look_on_show_unless_it_changes_that(start, drafted, kept):
    web = start("name: medbay\nlook: {theme: dark}\n")
    web.post("/api/look", json={"theme": "light", "event": "Spring"})
    save(web, name="bridge", look={"theme": drafted})
    again = start(path=web.station.data.with_suffix(".yaml"))
    assert again.get("/api/settings").json()["values"]["look"] == {"theme": kept, "event": "Spring"}
    assert again.get("/api/look").json()["theme"] == kept


def test_a_new_pin_counts_at_once_and_lasts(start, monkeypatch):
    web = start()
    assert web.post("/api/settings/pin", json={"pin": "2468"}).status_code == 409
    monkeypatch.delenv("DICESTATION_PIN")
    assert web.post("/api/settings/pin", json={"pin": "abcd"}).status_code == 422
    cookies = web.post("/api/settings/pin", json={"pin": "00 2468"}).cookies
    assert web.get("/api/settings").status_code == 403
    assert httpx.get(f"{web.base_url}/api/me", cookies=cookies, trust_env=False).json()["referee"]
    assert start().station.pin_guard.pin == "002468"


def test_on_a_pi_the_card_is_written_even_when_its_spare_is_in_use(root_helper, start, card):
    spare = card.parent / "data/last-good/station.yaml"
    spare.parent.mkdir(parents=True)
    (card / "station.yaml").rename(spare)
    web = start(path=spare)
    assert web.get("/api/settings").json()["file_is"] == "spoilt"
    assert web.post("/api/settings/pin", json={"pin": PIN}).is_success
    assert save(web, name="engine").json() == {"restarting": True}
    assert (card / "station.yaml").read_text() == "name: engine  # Ours\n"
    assert (card / "pin.txt").read_text() == f"{PIN}\n"


def test_an_output_is_tried_alone(tmp_path):
    outputs = {"Cell door": {"pin": 19, "seconds": 600}, "lamp": 14}
    with rig(tmp_path, outputs=outputs) as (pi, station), serving(station) as web:

        def fired():
            web.post("/api/settings/try-output", json={"name": "Cell door"}).raise_for_status()
            return pi.pin(19).state

        until(fired)
        assert not pi.pin(14).state
        assert web.post("/api/settings/try-output", json={"name": "gate"}).status_code == 422


def test_a_station_that_was_opened_to_phones_is_open_after_its_restart(station, wifi):
    station.network.chosen = wifi[0]
    with serving(station) as web:
        assert web.get(f"http://{wifi[0]}:{web.base_url.port}/api/state").is_success


def test_going_back_keeps_the_look_on_show_unless_it_changes_that(start):
    web = start("name: medbay\nlook: {event: Spring}\n")
    save(web, name="bridge", look={"event": "Autumn"})
    web = start(path=web.station.data.with_suffix(".yaml"))
    web.post("/api/look", json={"theme": "light", "event": "Winter"})
    go_back(web)
    look = start(path=web.station.data.with_suffix(".yaml")).get("/api/look").json()
    assert (look["theme"], look["event"]) == ("light", "Spring")
