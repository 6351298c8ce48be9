"""A Pi's Wi-Fi, from the routes and the keys down through the root helper and the real nmcli."""

import json
import re

import cv2
import numpy as np
import pytest

from hardware.pi.root_helper import HOTSPOT, answer
from rules.errors import BadInput
from station.app import wifi as wifi_module
from tests.bench import PIN, pick, press, until
from tests.needs import ROOT
from tests.settings.network_manager import network_manager

CAFE = "Café: $(x) \\ 2"


@pytest.fixture
def nmcli(root_helper, monkeypatch):
    """The box is on its hotspot."""
    monkeypatch.setattr(wifi_module, "REPLY_SECONDS", 0)
    with network_manager(root_helper) as run:
        run(
            *f"connection add type wifi con-name dicestation connection.uuid {HOTSPOT}".split(),
            *("ssid", "Med;bay", "wifi.mode", "ap", "connection.autoconnect", "no"),
            *("wifi-sec.key-mgmt", "wpa-psk", "wifi-sec.psk", "abcdefghjkmn"),
        )
        run("connection", "up", "dicestation")
        yield run


@pytest.fixture
def box(nmcli, start, card, wifi):
    web = start(path=card / "station.yaml")
    web.station.network.chosen = wifi[0]
    return web


def moved(box, path, **body):
    assert box.post(f"/api/wifi/{path}", json=body).json()["moving_to"]
    until(lambda: not wifi_module.wifi_of(box.station).moving_to)
    return box.get("/api/wifi").json()


def profiles(nmcli):
    return {*nmcli("--escape", "no", "-g", "NAME,AUTOCONNECT", "connection", "show").splitlines()}


def test_a_wrong_password_returns_to_the_hotspot_and_the_right_one_joins(box, nmcli):
    nearby = box.get("/api/wifi/nearby").json()
    assert [(n["name"], n["locked"]) for n in nearby] == [
        (CAFE, True),
        ("Hall", True),
        ("Open", False),
    ]

    state = moved(box, "join", name=CAFE, password="not this one")
    assert state["on_hotspot"]
    assert state["problem"] == f"The box could not join {CAFE}. Check its password."
    assert profiles(nmcli) == {"dicestation:no"}

    state = moved(box, "join", name=CAFE, password="-a good; one")
    assert (state["network"], state["on_hotspot"], state["problem"]) == (CAFE, False, None)
    assert profiles(nmcli) == {"dicestation:no", f"dicestation: {CAFE}:yes"}
    assert "abcdefghjkmn" not in str(state)

    state = moved(box, "join", name="Nowhere")
    assert state["network"] == CAFE, "It goes back to where it was."
    assert "in range" in state["problem"]

    assert moved(box, "join", name="Backstage", password="backstage-password")["problem"] is None
    assert moved(box, "hotspot")["on_hotspot"]


def test_a_new_box_shows_its_hotspot_unasked_and_then_only_to_the_referee(box):
    loop = box.station.loop
    until(lambda: loop.view.page.qr)
    picture = cv2.imdecode(np.frombuffer(box.get("/eink.png").content, np.uint8), 0)
    scanned = cv2.QRCodeDetector().detectAndDecode(cv2.resize(picture, None, fx=2, fy=2))[0]
    assert scanned == r"WIFI:T:WPA;S:Med\;bay;P:abcdefghjkmn;;"
    assert loop.post(lambda c: press(c, "#")).result().page.qr.startswith("http://127.0.0.2:")

    loop.post(lambda c: (press(c, "*"), c.tick())).result()
    assert "abcdefghjkmn" not in box.get("/api/state").text
    shown = loop.post(lambda c: (press(c, f"*{PIN}#"), pick(c, "Wi-Fi and hotspot"))[1]).result()
    assert shown.page.qr == scanned


@pytest.mark.parametrize(
    ("body", "message"),
    [({"name": "é" * 17}, "1 to 32"), ({"name": "Hall", "password": "short"}, "8 to 63")],
)
def test_what_no_network_could_have_is_refused_before_the_hotspot_drops(body, message):
    with pytest.raises(BadInput, match=message):
        wifi_module.Wifi(None).join(body["name"], body.get("password", ""))


def test_a_laptops_wifi_is_left_alone(referee):
    assert referee.post("/api/wifi/join", json={"name": "Hall"}).status_code == 409


@pytest.mark.parametrize(
    "request_",
    [
        {"task": "save", "name": "../config.txt", "text": ""},
        {"task": "save", "name": "pin.txt", "text": 1},
        {"task": "save", "name": "pin.txt", "text": "1", "card": "."},
        {"task": "reboot"},
        [1],
    ],
)
def test_the_helper_does_nothing_else(card, request_):
    assert "error" in answer(json.dumps(request_).encode(), card)
    assert sorted(path.name for path in card.parent.rglob("*")) == ["card", "station.yaml"]


def test_the_helper_knows_the_installers_hotspot():
    assert re.search(f"connection.uuid {HOTSPOT} ", (ROOT / "hardware/install.sh").read_text())
