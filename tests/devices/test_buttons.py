"""A keypad and single buttons on simulated pins, into a running station."""

import pytest

from station.devices import presses
from station.runtime.selftest import KeyTest
from tests.bench import until
from tests.devices.rig import BACK_ENDS, QUICK_KEYS, fault_of, in_loop, rig


def listening(station):
    page = KeyTest()
    in_loop(station, lambda controller: controller.panel.open(page))
    return page.pressed


@pytest.mark.parametrize("backend", BACK_ENDS)
def test_every_key_of_a_keypad_on_other_pins(tmp_path, backend):
    wiring = {"rows": [26, 19, 13, 2], "columns": [21, 20, 3]}
    with rig(tmp_path, keypad=wiring, gpio=QUICK_KEYS | {"backend": backend}) as (pi, station):
        heard = listening(station)
        for key in "123456789*0#":
            pi.press(key)
        until(lambda: len(heard) == 12)
    assert heard == [*"123456789", "back", "0", "ok"]


def test_ghosts_and_mashes_press_nothing_and_short_nothing(tmp_path):
    with rig(tmp_path, keypad={}) as (pi, station):
        heard = listening(station)
        for keys in ("", "1", "14", "145"):  # The third key closes the ghost 2.
            pi.hold(*keys)
        until(lambda: station.loop.view.notice == "Press one key at a time.")
        pi.press(*"1470#")
        pi.press("9")
        until(lambda: "9" in heard)
    assert heard == ["1", "4", "9"]
    assert not pi.shorts


def test_a_stuck_key_is_a_fault_until_it_is_freed(tmp_path):
    with rig(tmp_path, lambda pi: setattr(pi, "down", {"5"}), keypad={}) as (pi, station):
        heard = listening(station)
        message = until(lambda: fault_of(station, "keypad"))
        assert message == "Key 5 is stuck down. Free it, or check between GPIO5 and GPIO23."
        pi.hold("5", "6")
        pi.hold()
        until(lambda: not station.loop.view.faults)
    assert heard == ["6"]


def test_holding_star_pauses_the_station(tmp_path, monkeypatch):
    monkeypatch.setattr(presses, "HOLD_SECONDS", 0.05)
    with rig(tmp_path, keypad={}) as (pi, station):
        heard = listening(station)
        pi.hold()
        pi.hold("*")
        assert until(lambda: station.loop.view.paused)
        pi.hold()
    assert (heard, station.loop.view.presses) == ([], 1)


def test_seven_buttons(tmp_path):
    with rig(tmp_path, buttons=None) as (pi, station):
        heard = listening(station)
        for key in ("up", "down", "ok", "back", "yes", "no", "pause"):
            pi.press(key)
        until(lambda: station.loop.view.paused)
    assert heard == ["up", "down", "ok", "back", "yes", "no"]
