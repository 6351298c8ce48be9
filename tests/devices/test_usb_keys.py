"""Number pads and badge readers, from the kernel's event records up through the real evdev."""

import sys
from contextlib import contextmanager

import pytest

from station.devices.keystrokes import Badge, Keystrokes
from tests.bench import station_in, until
from tests.devices.rig import fault_of, in_loop

if sys.platform != "linux":
    pytest.skip("evdev is Linux's", allow_module_level=True)

from evdev import ecodes

from simulation.usb_keys import UsbPorts
from station.devices.usb_keys import NONE_FOUND, Keyboards

READER = 0.008
"""Seconds from one of a badge reader's characters to the next."""


@pytest.fixture
def ports():
    with UsbPorts() as ports:
        yield ports


@contextmanager
def listening():
    keyboards = Keyboards(gap=0.04)
    try:
        keyboards.search()
        yield keyboards
    finally:
        keyboards.close()


def heard(keyboards, keyboard):
    """All that has been typed. One more key marks the end, so that nothing is waited for."""
    keyboard.type("PAUSE")
    typed = []
    while "pause" not in typed:
        typed += keyboards.listen()
    return typed[:-1]


@pytest.mark.parametrize(
    ("keys", "every", "meant"),
    [
        ("KP4 KP2 KPENTER", 0.2, ["4", "2", "ok"]),
        ("1 3 5 7 9 0 ENTER", 0.07, [*"135790", "ok"]),
        ("KPASTERISK BACKSPACE KPPLUS KPMINUS KPDOT TAB", 0.2, ["*", "back", "yes", "no"]),
        ("NUMLOCK KP7 NUMLOCK", READER, ["7"]),
        ("KP0 KP0 KP0", READER, ["0", "0", "0"]),
        ("0 0 0 4 2 1 7 7 3 9 ENTER", READER, [Badge("0004217739")]),
        ("KP0 KP0 KP4 KP2 KPENTER", 0.03, [Badge("0042")]),
        ("0 4 LEFTSHIFT A 1 B 2 ENTER ENTER", READER, [Badge("04A1B2")]),
        ("N P C MINUS 7", READER, [Badge("NPC-7")]),
        ("1 2 3 LOST 9 ENTER", READER, []),
        ("1 " * 201 + "ENTER", READER, []),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_hand_presses_keys_and_a_burst_is_a_badge(ports, keys, every, meant):
    keyboard = ports.plug("Any")
    with listening() as keyboards:
        keyboard.type(*keys.split(), every=every)
        assert heard(keyboards, keyboard) == meant


def test_a_held_key_counts_once_and_a_pads_equals_key_not_at_all(ports):
    pad = ports.plug("Pad")
    with listening() as keyboards:
        pad.send(("KP5", 1), ("KP5", 2), ("KP5", 2), ("KP5", 0))
        sixty_one = ("KP6", 1), ("KP6", 0), ("KP1", 1), ("KP1", 0)
        pad.send(("LEFTALT", 1), *sixty_one, ("LEFTALT", 0), every=READER)
        assert heard(keyboards, pad) == ["5"]


def test_holding_the_star_is_the_safety_stop_and_nothing_else():
    pad = Keystrokes(gap=0.04)
    pad.add("KPASTERISK", True, 500, 10)
    assert [pad.complete(now) for now in (10.1, 13, 13.2)] == [[], [], ["pause"]]
    assert (pad.complete(21), pad.stuck) == ([], {"*"})
    pad.add("KPASTERISK", False, 512, 22)
    assert (pad.complete(23), pad.stuck, pad.busy) == ([], set(), False)


def test_a_key_pressed_during_a_tap_spoils_neither(ports):
    pad, reader = ports.plug("Pad"), ports.plug("Reader")
    with listening() as keyboards:
        reader.type(*"0042", "ENTER", every=READER)
        pad.type("KP3")
        assert set(heard(keyboards, reader)) == {"3", Badge("0042")}


def test_only_usb_keys_are_taken_and_ctrl_alt_gives_a_keyboard_back(ports):
    webcam = ports.plug("Webcam", keys=[ecodes.KEY_CAMERA])
    remote, keyboard = ports.plug("vc4-hdmi-0", bus=0x1E), ports.plug("Keyboard")
    with listening() as keyboards:
        assert [bool(each.grabbed_by) for each in (webcam, remote, keyboard)] == [0, 0, 1]
        with listening() as second:
            assert "second station" in second.trouble
        keyboard.send(("LEFTCTRL", 1), ("RIGHTALT", 1))
        keyboards.listen()
        keyboards.search()
        assert keyboard.grabbed_by is None
        keyboard.unplug()
        again = ports.plug("Keyboard")
        keyboards.search()
        assert (again.path, bool(again.grabbed_by)) == (keyboard.path, True)
    assert again.grabbed_by is None


def test_without_the_right_to_read_them_it_says_which(ports):
    ports.plug("Pad")
    ports.permitted = False
    with listening() as keyboards:
        assert "group 'input'" in keyboards.trouble


def test_a_workstation_is_played_by_parts_that_come_and_go(ports, tmp_path):
    with station_in(tmp_path, usb_keys=True, workstation=True) as station:

        def view():
            return station.loop.view

        until(lambda: fault_of(station, "usb_keys") == NONE_FOUND)
        reader = ports.plug("Reader")
        until(lambda: reader.grabbed_by and not fault_of(station, "usb_keys"))
        reader.type(*"0042", "ENTER", every=READER)
        until(lambda: "Zoë" in view().page.title)

        reader.unplug()
        until(lambda: fault_of(station, "usb_keys") == NONE_FOUND)
        pad = ports.plug("Pad")
        until(lambda: pad.grabbed_by)
        pad.type("KPASTERISK")
        until(lambda: "Zoë" not in view().page.title)

        in_loop(station, lambda it: it.clerk.begin("beads.test", {"skill": 2}, referee=True))
        pad.type("KP0", "KPENTER")
        assert until(lambda: view().roll and view().roll.result).facts == {"success": True}
    assert pad.grabbed_by is None
