"""The shipped firmware on real MicroPython, through a pty, into a whole running station."""

from contextlib import contextmanager
from zipfile import ZipFile

import pytest

from rules.effects import OWED, Effect
from station.app.config import Config
from station.app.station import Station
from station.devices.chute.colours import mean
from station.devices.serial_port import pico
from station.devices.serial_port.events import SET_ASIDE
from station.errors import NotStored
from station.firmware.frames import PROTOCOL
from tests.bench import Clock, until
from tests.devices.serial_cable import faults
from tests.firmware.board import BEADS, EMPTY, KEYPAD
from tests.needs import ROOT

WORKSTATION = {"keypad": True, "buttons": {"pause": 13}, "ring": 8, "ring_brightness": 100}
WORKSTATION |= {"chute": True, "badges": True}
DARK, WHITE, RED, GREEN = [0, 0, 0], [255, 255, 255], [255, 0, 0], [0, 255, 32]


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def started(tmp_path, cable, clock):
    @contextmanager
    def started(**parts):
        config = Config.model_validate({"serial": {"port": str(cable.path), **parts}})
        with Station(config, tmp_path / "data", clock) as station:
            yield station

    return started


def in_loop(station, work):
    return station.loop.post(work).result()


def draw(station, board, count):
    in_loop(
        station,
        lambda controller: controller.clerk.begin("beads.test", {"skill": count}, referee=True),
    )
    until(lambda: board.ring == [WHITE] * 8)


def slots(station):
    return [slot.value for slot in station.loop.view.page.slots]


def fault(station, about):
    return until(lambda: about in faults(station).get("serial", "") and faults(station)["serial"])


def teach_the_chute(started):
    changes = {
        name: [120 * (b - e) for b, e in zip(BEADS[name], EMPTY, strict=True)] for name in BEADS
    }
    taught = {"chute/colours/1": {name: [mean([changes[name]])] for name in ("red", "navy")}}
    with started() as station:
        in_loop(station, lambda controller: controller.clerk.journal.commit(notes=taught))


def test_the_keypad_plays_a_test_and_the_ring_follows(started, board):
    with started(**WORKSTATION) as station:
        board.power_on()
        assert until(lambda: board.watchdog) == 8000
        draw(station, board, 2)
        square = [KEYPAD[key] for key in "124"]  # It closes 5 as well.
        board.scans([[KEYPAD["9"]]] * 3 + [[]] + [square] * 8 + [[]] * 5)
        board.press("0#")
        until(lambda: board.ring == [GREEN] * 8)
        assert station.loop.view.presses == 2

        draw(station, board, 2)
        board.press("2#")
        until(lambda: board.ring == [RED, DARK] * 4)

        job = {"name": "Surgery", "people": [], "seconds": 100, "hidden": False, "cause": None}
        begun = Effect("create", f"{OWED}/job", value={**job, "given": {}, "station": "station"})
        in_loop(station, lambda controller: controller.clerk.edit([begun], ""))
        board.press("#")
        in_loop(station, lambda controller: controller.clerk.clock.skip(75))
        until(lambda: board.ring == [[0, 64, 255]] * 6 + [DARK] * 2)

        board.scans([[13]] * 5)
        until(lambda: station.loop.view.paused)
        board.order("skip", 31_000)
        assert "short to ground" in fault(station, "stuck down")
    until(lambda: board.ring == [DARK] * 8)


@pytest.mark.parametrize("release", ["1", pytest.param("2", marks=pytest.mark.soak)])
def test_each_releases_firmware_still_works_every_part(started, board, release):
    with ZipFile(ROOT / f"tests/stored/{release}-kit.zip") as released:
        released.extractall(board.folder)
    (board.folder / "firmware/main.py").replace(board.folder / "main.py")
    teach_the_chute(started)
    with started(**WORKSTATION) as station:
        board.power_on()
        draw(station, board, 2)
        board.light([EMPTY] * 6)
        board.drop("red")
        until(lambda: slots(station) == ["red", ""])
        board.press("*0#")
        until(lambda: board.ring == [GREEN] * 8)
        board.order("cards", ["DEADBEEF"])
        until(lambda: "badge" in station.loop.view.notice)
        assert not faults(station)


def test_holding_star_is_the_safety_stop_and_a_tap_is_back(started, board):
    with started(**WORKSTATION) as station:
        heard = []
        in_loop(station, lambda c: setattr(c.panel, "press", lambda key, _: heard.append(key)))
        board.power_on()
        until(lambda: board.watchdog)
        star, two = KEYPAD["*"], KEYPAD["2"]
        board.scans([[]] * 2)
        board.press("*")
        board.scans([[star]] * 5 + [[star, two]] * 5 + [[]] * 5)
        until(lambda: heard == ["back", "back", "2"])
        board.scans([[star]] * 5)
        board.order("skip", 3000)
        until(lambda: "pause" in heard)
        board.scans([[]] * 5)
        board.press("1")
        until(lambda: "1" in heard)
    assert heard == ["back", "back", "2", "pause", "1"]


def test_the_chute_reads_a_draw_and_never_guesses(tmp_path, started, board, clock):
    teach_the_chute(started)
    with started(**WORKSTATION) as station:
        board.power_on()
        draw(station, board, 2)
        board.light([EMPTY] * 6)
        board.drop("green")
        board.drop("red", "navy")
        until(lambda: slots(station) == ["?", "?"])
        clock.skip(3)
        until(lambda: station.loop.view.notice.startswith("Unsure of bead 1."))

        board.drop("navy", then_clear=False)
        board.light([EMPTY] * 15)  # It bounces out of sight, and comes to rest on the gate.
        board.drop("navy", then_clear=False)
        until(lambda: slots(station) == ["navy", ""])
        board.order("skip", 16_000)
        fault(station, "Push the gate")
        board.light([EMPTY] * 42)
        board.drop("red")
        until(lambda: slots(station) == ["navy", "red"] and not faults(station))
        clock.skip(3)
        until(lambda: station.loop.view.roll.result)
        assert station.loop.view.roll.thrown.groups == (("navy", "red"),)

        draw(station, board, 1)
        board.drop("red", rests=62, then_clear=False)
        until(lambda: slots(station) == ["red"])
        board.press("*")
        board.order("skip", 121_000)  # Left so long, it is taken for the empty chute.
        board.light([BEADS["red"]] * 8 + [EMPTY] * 50)
        board.drop("navy")
        until(lambda: slots(station) == ["navy"])


def test_each_badge_is_read_once_and_two_together_are_not(started, board):
    numbers = ["DEADBEEF", "04A1B2C3D4E580", "0102030405060708090A", "88123456"]
    seen = []
    with started(**WORKSTATION) as station:
        in_loop(
            station,
            lambda controller: setattr(
                controller.panel, "badge", lambda code, _: seen.append(code)
            ),
        )
        board.power_on()
        board.order("cards", ["11111111", "22222222"])
        board.scans([[]] * 40)
        for number in numbers:
            board.order("cards", [number])
            until(lambda number=number: number in seen)
        board.scans([[]] * 60)
    assert seen == numbers


def test_a_failing_part_is_a_fault_and_the_rest_go_on(started, board):
    with started(**WORKSTATION) as station:
        board.power_on().order("absent", ["chute", "badges"])
        assert "SDA on GP4" in fault(station, "badge reader does not answer")
        draw(station, board, 1)
        board.press("0#")
        until(lambda: station.loop.view.roll.result)
        board.order("absent", ["lamp"])
        board.order("skip", 1000)
        until(lambda: faults(station).get("serial") == pico.TROUBLES["chute:dark"])
        board.order("absent", [])
        board.order("skip", 1000)
        until(lambda: "serial" not in faults(station))


def test_old_presses_are_not_played_into_the_station_that_comes_back(started, board):
    with started(**WORKSTATION) as station:
        board.power_on()
        draw(station, board, 2)
    board.press("0#")
    board.order("skip", 60_000)
    with started(**WORKSTATION) as station:
        until(
            lambda: in_loop(station, lambda d: (d.clerk.journal.note("pico/taken") or "  ")[1] == 2)
        )
        view = station.loop.view
        assert (view.notice, view.presses, view.roll.result) == (SET_ASIDE, 0, None)


def test_other_parts_in_the_configuration_reset_the_board(started, board):
    with started(ring=8):
        board.power_on()
        until(lambda: board.ring)
    with started(ring=12):
        until(lambda: not board.running)
        board.power_off()
        board.power_on()
        assert len(until(lambda: board.ring)) == 12


@pytest.mark.parametrize(("step", "age"), [(-1, "old"), (1, "newer than this station")])
def test_firmware_of_another_age_says_how_to_mend_it(started, board, step, age):
    frames = board.folder / "firmware" / "frames.py"
    frames.write_text(f"{frames.read_text()}PROTOCOL = {PROTOCOL + step}\n")
    with started(**WORKSTATION) as station:
        board.power_on()
        assert fault(station, f"firmware is {age}.").endswith("run 'dicestation flash'.")
        assert board.watchdog is None


def test_a_silent_or_idle_board_says_how_to_mend_it(started, board, monkeypatch):
    monkeypatch.setattr(pico, "SILENT_SECONDS", 0.4)
    with started(keypad=True) as station:
        assert "dicestation flash" in fault(station, "No Dice Station firmware")
    with started() as station:
        board.power_on()
        fault(station, "Tick its parts")
        board.power_off()
        fault(station, "stopped answering")


def test_a_press_is_kept_through_a_full_disk_and_a_bug_does_not_jam_the_keys(
    started, board, monkeypatch
):
    monkeypatch.setattr(pico, "RETRY_SECONDS", 0)
    mishaps, pressed = [NotStored("Cannot save."), None, KeyError("a bug"), None], []

    def press(key, source):
        pressed.append(key)
        if mishap := mishaps.pop(0):
            raise mishap

    with started(keypad=True) as station:
        in_loop(station, lambda controller: setattr(controller.panel, "press", press))
        board.power_on().scans([[]] * 2)
        board.press("123")
        until(lambda: not mishaps)
    assert pressed == ["1", "1", "2", "3"]
