"""The safety stop on the keys: it covers any page, and only the PIN gets past it."""

import random

import pytest

from station.keypad.pages import KEYS
from station.keypad.panel import Panel
from station.keypad.workstation import Workstation
from station.runtime.selftest import KeyTest
from station.screens import matrix
from tests.bench import PIN, controller_in, pick, press

TAPS = [key for key in KEYS if key != "pause"]


def resume(controller):
    press(controller, f"*{PIN}#")
    return pick(controller, "Resume play")


@pytest.mark.parametrize("panel", [Panel, Workstation])
def test_it_shows_on_whatever_page_the_keys_have_wandered_to(tmp_path, panel):
    controller, luck = controller_in(tmp_path, panel=panel), random.Random(3)
    for _ in range(60):
        for key in luck.choices([*TAPS, "ok", "ok", "1", "2"], k=4):
            controller.press(key)
        controller.press("pause")
        stored = controller.clerk.journal.last_position()
        assert controller.view().page.call == "Safety stop"
        press(controller, "1#")
        controller.badge("0042")
        assert controller.view().notice == "Play is paused. Ask the referee."
        assert matrix.messages(controller.view()) == [("paused", "STOP", False)]
        assert controller.clerk.journal.last_position() == stored
        controller.clerk.pause(False)


@pytest.mark.parametrize("keyed", ["", "21"])
def test_an_entry_goes_on_where_it_was_stopped(tmp_path, keyed):
    controller = controller_in(tmp_path)
    controller.clerk.begin("stress.roll", {"base": 3, "stress": 2}, referee=False)
    before = press(controller, keyed).page
    controller.press("pause")
    assert resume(controller).page == before


def test_the_page_that_a_held_star_first_opens_is_gone_afterwards(tmp_path):
    controller = controller_in(tmp_path)
    assert press(controller, ["*", "pause"]).page.call == "Safety stop"
    assert resume(controller).page.title == "Ready"


def test_a_stop_from_elsewhere_shuts_the_referees_menu(tmp_path):
    controller = controller_in(tmp_path)
    press(controller, f"*{PIN}#")
    controller.clerk.pause(True)
    assert press(controller, "1").paused


def test_it_outlasts_a_power_cut_and_mashing_locks_nobody_out(tmp_path):
    controller = controller_in(tmp_path)
    controller.press("pause")
    controller.clerk.journal.close()
    controller = controller_in(tmp_path)
    assert (
        press(controller, [*random.Random(1).choices(TAPS, k=1000), "no"]).page.call
        == "Safety stop"
    )
    assert not resume(controller).paused


def test_the_selftest_command_hears_the_keys_after_it(tmp_path):
    controller, keys = controller_in(tmp_path), KeyTest(can_leave=False)
    controller.panel.open(keys)
    press(controller, ["1", "pause", "2"])
    assert keys.pressed == ["1", "2"]
