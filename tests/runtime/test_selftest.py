"""The self-test, from the referee's menu and from the command line."""

import threading
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from rules.errors import BadInput
from simulation.pi import SimulatedPi
from station.app.config import load_config
from station.cli import selftest as command
from station.cli.main import app
from station.devices import matrix, oled
from station.runtime import selftest
from station.runtime.link import Link
from station.runtime.selftest import SelfTest
from tests.bench import PIN, Clock, key_for, until
from tests.devices.rig import press, rig

EVERYTHING = """
gpio: {debounce_ms: 1}
keypad:
eink: {panel: 2.13, busy_seconds: 0.1}
matrix:
lights:
buzzer:
oled:
"""


@pytest.fixture(autouse=True)
def restore_the_log_level(caplog):
    """The command quietens the devices' log, which later tests read."""
    caplog.set_level("NOTSET", "station")


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(selftest, "LEAST_SECONDS", 0.1)
    monkeypatch.setattr(matrix, "TEST_SECONDS", 0)
    monkeypatch.setattr(oled, "TEST_SECONDS", 0)


def test_any_device_is_judged_by_what_it_tells_its_link():
    names = ("camera", "serial", "mute", "lamp")
    camera, serial, _, lamp = links = [Link(name, None, threading.Event()) for name in names]
    camera.working()
    serial.fault("Plug it in.")
    lamp.working("It should glow.")
    clock = Clock()
    test = SelfTest(links, clock)

    def verdicts_after(seconds):
        clock.skip(seconds)
        return [finding.verdict for finding in test.findings()]

    assert verdicts_after(1) == ["testing"] * 4
    assert [lamp.take_test(), lamp.take_test()] == [True, False]
    assert verdicts_after(1) == ["OK", "FAULT", "testing", "testing"]
    lamp.working("It should glow.")
    assert verdicts_after(20) == ["OK", "FAULT", "FAULT", "check"]
    advice = [finding.advice for finding in test.findings()]
    assert advice == ["", "Plug it in.", selftest.SILENT, "It should glow."]


def test_a_volunteer_finds_a_loose_wire_from_the_keys_and_mends_it(tmp_path, hurried):
    def jam(pi):
        pi.eink.jammed = True

    def pick(label):
        while not any(row.label == label for row in station.loop.view.page.rows):
            press(station, "0")
        press(station, key_for(station.loop.view, label))

    def verdicts():
        return {row.label: row.detail for row in station.loop.view.page.rows if row.detail}

    parts = {"eink": {"panel": "2.13", "busy_seconds": 0.05}, "matrix": {}, "buzzer": {}}
    with rig(tmp_path, jam, **parts) as (pi, station):
        for key in f"*{PIN}#":
            press(station, key)
        pick("Self-test")
        until(lambda: verdicts() == {"buzzer": "check", "matrix": "check", "eink": "FAULT"})
        until(lambda: any(frame.tobytes() == b"\xff" * 32 for frame in pi.matrix.frames))
        pick("eink")
        assert "is GPIO24 connected?" in station.loop.view.page.text[0]
        pi.eink.jammed = False
        press(station, "*")
        press(station, "#")
        until(lambda: verdicts()["eink"] == "OK")
        pick("Try the keys")
        for key in "7#*0":
            press(station, key)
        assert station.loop.view.page.text == ("7 # * 0",)
        press(station, "*")
        press(station, "*")
        assert station.loop.view.page.title == "Self-test"


def run_command(path):
    result = CliRunner().invoke(app, ["selftest", "--config", str(path)], catch_exceptions=False)
    return result.exit_code, " ".join(result.output.split())


def test_the_command_passes_a_sound_box_and_leaves_it_off(tmp_path, hurried):
    (path := tmp_path / "station.yaml").write_text(EVERYTHING)
    with SimulatedPi(load_config(path)) as pi:
        status, output = run_command(path)
    assert status == 0
    assert "eink OK oled OK No faults found." in output
    assert "matrix check Every dot should light." in output
    assert pi.eink.asleep
    assert not pi.eink.complaints


def test_the_command_says_what_to_check_for_each_failure(tmp_path, hurried):
    (path := tmp_path / "station.yaml").write_text(f"{EVERYTHING}serial: {{port: {tmp_path}/no}}")
    with SimulatedPi(load_config(path)) as pi:
        pi.eink.jammed, pi.oled = True, None
        status, output = run_command(path)
    assert status == 1
    assert "eink FAULT BUSY never fell: is GPIO24 connected?" in output
    assert output.endswith("Mend: eink, oled, serial.")


def test_on_a_terminal_the_command_names_each_key(tmp_path, hurried, monkeypatch, capsys):
    def press_when_asked():
        until(lambda: "Press each key" in capsys.readouterr().out)
        for key in "1**#":
            pi.press(key)

    (path := tmp_path / "station.yaml").write_text("gpio: {debounce_ms: 1}\nkeypad:")
    monkeypatch.setattr(command, "KEYS_PATIENCE", 1)
    monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: True))
    with SimulatedPi(load_config(path)) as pi, pytest.raises(command.typer.Exit):
        threading.Thread(target=press_when_asked).start()
        command.selftest(path)
    assert "1 * * # \n" in capsys.readouterr().out


def test_the_command_with_nothing_to_test(tmp_path):
    (config := tmp_path / "station.yaml").write_text("name: bare")
    with pytest.raises(BadInput, match="No parts are configured"):
        command.selftest(config)
