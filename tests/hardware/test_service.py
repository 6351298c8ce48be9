"""The service as systemd sees it, started from a card that people have edited on their laptops."""

import socket
import subprocess
import sys
import threading
import uuid
from functools import partial

import httpx
import pytest

from hardware.pi.launch import check_config, read_pin, usable
from station.app.systemd import SWITCH_OFF, keep_watch
from tests.bench import PIN, pick, press, station_in
from tests.needs import ROOT

LAUNCH = [sys.executable, ROOT / "hardware/pi/launch.py"]


@pytest.fixture(params=["path"])
def systemd(request, monkeypatch, tmp_path_factory):
    abstract = request.param == "abstract"
    address = f"@{uuid.uuid4()}" if abstract else str(tmp_path_factory.mktemp("sd") / "notify")
    monkeypatch.setenv("NOTIFY_SOCKET", address)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(address.replace("@", "\0"))
        listener.settimeout(30)
        yield listener


@pytest.fixture
def card(tmp_path):
    folder = tmp_path / "card"
    folder.mkdir()
    (folder / "station.yaml").write_text("name: medbay\nweb: {port: 0}\n")
    (folder / "pin.txt").write_text("004213\n")
    return folder


def waiting_messages(systemd):
    systemd.setblocking(False)
    messages = []
    while True:
        try:
            messages.append(systemd.recv(99))
        except BlockingIOError:
            systemd.settimeout(30)
            return messages


@pytest.mark.parametrize("systemd", ["path", "abstract"], indirect=True)
def test_it_says_ready_then_alive_then_stopping(systemd, tmp_path):
    with station_in(tmp_path) as station:
        keep_watch(station)
        assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1", b"WATCHDOG=1"]
        waiting_messages(systemd)
    assert waiting_messages(systemd)[-1] == b"STOPPING=1"


def test_a_stuck_controller_stops_petting_the_watchdog(systemd, tmp_path):
    stuck, freed = threading.Event(), threading.Event()
    with station_in(tmp_path) as station:
        keep_watch(station)
        station.loop.post(lambda _: (stuck.set(), freed.wait(30)))
        stuck.wait(30)
        waiting_messages(systemd)
        systemd.settimeout(0.6)
        with pytest.raises(TimeoutError):
            systemd.recv(99)
        freed.set()
        systemd.settimeout(30)
        assert systemd.recv(99) == b"WATCHDOG=1"


def test_play_goes_on_when_systemd_is_not_listening(systemd, tmp_path):
    systemd.close()
    with station_in(tmp_path) as station:
        keep_watch(station)
        assert station.loop.post(lambda controller: controller.tick()).result(30) is None


def test_the_referee_asks_for_a_shutdown_from_the_keys(systemd, tmp_path, monkeypatch):
    request = tmp_path / "run" / "switch-off"
    monkeypatch.setenv(SWITCH_OFF, str(request))
    with station_in(tmp_path / "data") as station:
        keep_watch(station)
        station.loop.post(
            lambda controller: (press(controller, f"*{PIN}#"), pick(controller, "Switch off"))
        )
        assert (
            "Pull the plug"
            in station.loop.post(lambda controller: press(controller, "#")).result().notice
        )
        request.parent.mkdir()
        assert not station.loop.post(lambda controller: press(controller, "#")).result().notice
    assert request.exists()


@pytest.mark.parametrize("saved", [b"004213", b"\xef\xbb\xbf004213\r\n", b"\n 004 213 \r\r"])
def test_the_pin_is_the_same_however_it_was_saved(card, saved):
    (card / "pin.txt").write_bytes(saved)
    assert read_pin(card / "pin.txt") == "004213"


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"", "4 to 16 digits"),
        (b"123", "4 to 16 digits"),
        (b"PIN: 1234", "4 to 16 digits"),
        (b"1234\r\n5678\r\n", "one line"),
        ("1234".encode("utf-16"), "Save it as UTF-8"),
        (None, "Cannot read pin.txt"),
    ],
)
def test_a_spoilt_pin_leaves_the_last_good_one_in_force(card, tmp_path, saved, message):
    path = card / "pin.txt"
    assert usable(path, tmp_path / "spares", read_pin) == (path, "")
    path.unlink() if saved is None else path.write_bytes(saved)
    spare, problem = usable(path, tmp_path / "spares", read_pin)
    assert read_pin(spare) == "004213"
    assert message in problem


@pytest.mark.parametrize("saved", [b"", b"\0" * 40, b"menu: [beeds]", b"name: [", b"{\\rtf1 name}"])
def test_a_spoilt_configuration_leaves_the_last_good_one_in_force(card, tmp_path, saved):
    path, check = card / "station.yaml", partial(check_config, data=tmp_path)
    usable(path, tmp_path / "spares", check)
    path.write_bytes(saved)
    spare, problem = usable(path, tmp_path / "spares", check)
    assert "medbay" in spare.read_text()
    assert problem.startswith("station.yaml")


def test_the_box_plays_on_with_a_broken_card_and_says_why(card, tmp_path, systemd):
    subprocess.run([*LAUNCH, card, tmp_path], check=True)
    (card / "station.yaml").write_bytes(b"\xef\xbb\xbfname: reactor\r\nkeypda:\r\n")
    (card / "pin.txt").write_bytes(b"\xef\xbb\xbf135790\r\n")
    with subprocess.Popen(
        [*LAUNCH, card, tmp_path, "--run"], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as service:
        try:
            assert systemd.recv(99) == b"READY=1"
            url = service.stdout.readline().removeprefix("medbay is ready at ").partition(",")[0]
            view = httpx.post(
                f"{url}/api/begin",
                json={"procedure": "beads.test", "given": {"skill": 2}},
                headers={"Authorization": "Bearer 135790"},
                trust_env=False,
                timeout=30,
            ).json()
        finally:
            service.terminate()
    assert service.returncode == 0
    assert view["question"]
    assert "station.yaml was not used" in str(view["faults"])
    assert "keypda" not in str(view), "The reason may quote a secret, so it stays on the card."
    assert "station.yaml, line 2" in (tmp_path / "problem.txt").read_text()


def test_with_nothing_to_fall_back_on_it_says_why_and_is_not_restarted(card, tmp_path):
    (card / "station.yaml").write_text("keypda:\n")
    result = subprocess.run([*LAUNCH, card, tmp_path, "--run"], cwd=tmp_path)
    unit = (ROOT / "hardware/pi/dicestation.service").read_text()
    assert f"\nRestartPreventExitStatus={result.returncode}\n" in unit
    assert "keypda" in (tmp_path / "problem.txt").read_text()
