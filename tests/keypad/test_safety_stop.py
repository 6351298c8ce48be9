"""The safety stop on the keys: it covers any page, and only the PIN gets past it."""

import random

import pytest

from station.keypad.pages import KEYS
from station.keypad.panel import Panel
from station.keypad.workstation import Workstation
from station.runtime.selftest import KeyTest
from station.screens import matrix
from tests.bench import PIN, desk_in, pick, press

TAPS = [key for key in KEYS if key != "pause"]


def resume(desk):
    press(desk, f"*{PIN}#")
    return pick(desk, "Resume play")


@pytest.mark.parametrize("panel", [Panel, Workstation])
def test_it_shows_on_whatever_page_the_keys_have_wandered_to(tmp_path, panel):
    desk, luck = desk_in(tmp_path, panel=panel), random.Random(3)
    for _ in range(60):
        for key in luck.choices([*TAPS, "ok", "ok", "1", "2"], k=4):
            desk.press(key)
        desk.press("pause")
        stored = desk.clerk.journal.last_position()
        assert desk.view().page.call == "Safety stop"
        press(desk, "1#")
        desk.badge("0042")
        assert desk.view().notice == "Play is paused. Ask the referee."
        assert matrix._message(desk.view()) == ("paused", "STOP")
        assert desk.clerk.journal.last_position() == stored
        desk.clerk.pause(False)


@pytest.mark.parametrize("keyed", ["", "21"])
def test_an_entry_goes_on_where_it_was_stopped(tmp_path, keyed):
    desk = desk_in(tmp_path)
    desk.clerk.begin("stress.roll", {"base": 3, "stress": 2}, referee=False)
    before = press(desk, keyed).page
    desk.press("pause")
    assert resume(desk).page == before


def test_the_page_that_a_held_star_first_opens_is_gone_afterwards(tmp_path):
    desk = desk_in(tmp_path)
    assert press(desk, ["*", "pause"]).page.call == "Safety stop"
    assert resume(desk).page.title == "Ready"


def test_a_stop_from_elsewhere_shuts_the_referees_menu(tmp_path):
    desk = desk_in(tmp_path)
    press(desk, f"*{PIN}#")
    desk.clerk.pause(True)
    assert press(desk, "1").paused


def test_it_outlasts_a_power_cut_and_mashing_locks_nobody_out(tmp_path):
    desk = desk_in(tmp_path)
    desk.press("pause")
    desk.clerk.journal.close()
    desk = desk_in(tmp_path)
    assert press(desk, [*random.Random(1).choices(TAPS, k=1000), "no"]).page.call == "Safety stop"
    assert not resume(desk).paused


def test_the_selftest_command_hears_the_keys_after_it(tmp_path):
    desk, keys = desk_in(tmp_path), KeyTest(can_leave=False)
    desk.panel.open(keys)
    press(desk, ["1", "pause", "2"])
    assert keys.pressed == ["1", "2"]
