"""Plain lines from a home-made prop, through a pty into a running station."""

import errno
import select
from contextlib import closing
from types import SimpleNamespace

import pytest

from rules.errors import BadInput
from station.app.config import load_config
from station.devices.serial_port import port as port_module
from station.devices.serial_port.port import Port, Unreachable, port_path
from tests.bench import station_in, until
from tests.devices.serial_cable import Cable, faults


@pytest.fixture
def cable(tmp_path):
    cable = Cable(tmp_path / "ttyACM0")
    yield cable
    cable.pull_out()


@pytest.fixture
def station(tmp_path, cable):
    """A station that started with nothing plugged in, and has since found the prop."""
    with station_in(tmp_path / "data", serial={"port": str(cable.path)}) as station:
        assert "is not there. Plug it in" in until(lambda: faults(station).get("serial"))
        cable.plug_in()
        until(lambda: not faults(station))
        yield station


def begin(station, procedure="beads.test", **given):
    station.loop.post(
        lambda controller: controller.clerk.begin(procedure, given, referee=True)
    ).result()


def drawn(station):
    return until(lambda: station.loop.view.roll.result and station.loop.view.roll.thrown).groups


def test_answers_count_however_they_are_spelt_and_junk_is_skipped(station, cable):
    junk = b"AT+CGMI\r\n\xff\xfe\x00\nanswer\nanswers red\n\nMicroPython v1.25\r\n"
    too_long = b"x" * 3000 + b" answer red red\n" + b"answer red red" + b" " * 700 + b"\n"
    spellings = [
        b"answer navy red\n",
        b"ANSWER Navy, RED\r\n",
        b"  Answer\tnavy   red \r",
        b"\x00\xf0answer navy red\n",
        junk + too_long + b"answer navy red\n",
    ]
    for count, spelling in enumerate(spellings, 1):
        begin(station, skill=2)
        cable.send(spelling[:9])
        cable.send(spelling[9:])
        assert drawn(station) == (("navy", "red"),)
        assert station.loop.view.presses == count
    assert not select.select([cable.far_end], [], [], 0)[0], "a prop is never written to"


def test_keys_badges_and_refusals_reach_the_display(station, cable):
    def notice_after(line):
        presses = station.loop.view.presses
        cable.send(f"{line}\n")
        until(lambda: station.loop.view.presses > presses)
        return station.loop.view.notice

    assert notice_after("answer red").startswith("Nothing is being asked")
    begin(station, skill=2)
    assert notice_after("answer red").startswith("Expected 2 beads")
    assert notice_after("key okk") == "Unknown key 'okk'. Did you mean 'ok'?"
    assert notice_after("badge 0042") == "A badge is not needed here."
    assert notice_after("KEY 1") == notice_after("key #") == ""
    assert station.loop.view.roll.result.tone == "failure"


def test_it_reconnects_and_forgets_half_a_line(station, cable):
    begin(station, skill=2)
    cable.send("answer red ")
    cable.pull_out()
    assert "Plug it in" in until(lambda: faults(station).get("serial"))
    cable.plug_in()
    until(lambda: not faults(station))
    cable.send("red\nanswer navy navy\n")
    assert drawn(station) == (("navy", "navy"),)


def test_a_port_that_cannot_be_opened_says_how_to_mend_it(tmp_path, cable, monkeypatch):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(Unreachable, match="does not work as a serial port"):
        Port(str(tmp_path / "notes.txt"))
    path = str(cable.plug_in().path)
    with closing(Port(path)), pytest.raises(Unreachable, match="is in use"):
        Port(path)

    def refuse(*_):  # Tests may run as root, whom no file mode stops.
        raise PermissionError(errno.EACCES, "Permission denied")

    with monkeypatch.context() as patch, pytest.raises(Unreachable, match="dialout"):
        patch.setattr("os.open", refuse)
        Port(path)


def test_a_pico_is_found_by_its_usb_id(monkeypatch):
    plugged = [SimpleNamespace(device="/dev/ttyACM0", vid=0x2341, pid=0x0043)]
    monkeypatch.setattr(port_module, "comports", lambda: plugged)
    with pytest.raises(Unreachable, match="No Pico found"):
        port_path("auto")
    plugged.append(SimpleNamespace(device="/dev/ttyACM1", vid=0x2E8A, pid=0x0005))
    assert port_path("auto") == "/dev/ttyACM1"
    plugged.append(SimpleNamespace(device="/dev/ttyACM2", vid=0x2E8A, pid=0x0005))
    with pytest.raises(Unreachable, match="ttyACM1, /dev/ttyACM2"):
        port_path("auto")


def configured(tmp_path, text):
    (tmp_path / "station.yaml").write_text(text)
    return load_config(tmp_path / "station.yaml").serial


@pytest.mark.parametrize(
    "text", ["serial:", "serial: {}", "serial: {port: }", "Serial: {Port: AUTO}"]
)
def test_no_port_means_any_pico(tmp_path, text):
    assert configured(tmp_path, text).port == "auto"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{prot: x}", "Did you mean 'port'"),
        ("{keypad: true, buttons: {pause: 6}}", "GP6: the keypad is there. Free: 13, 14, 15"),
        ("{buttons: {ok: 6, back: 6}}", "GP6: the button 'ok' is there"),
        ("{buttons: {ok: 22}}", "GP22: it is not a pin for buttons"),
        ("{buttons: {okay: 6}}", "Did you mean 'ok'"),
        ("{buttons: {ok: 6, '#': 7}}", "given twice"),
    ],
)
def test_bad_wiring_is_refused_with_its_line(tmp_path, text, message):
    with pytest.raises(BadInput, match=f"line 2: .*{message}"):
        configured(tmp_path, f"name: medbay\nserial: {text}")
