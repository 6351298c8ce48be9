"""The Pico's events, on a clock that skips: repeats, restarts and the bead chute."""

import random
import sqlite3
from contextlib import contextmanager

import pytest

from station.devices.serial_port.events import SET_ASIDE, PicoEvent, PicoEvents
from station.devices.serial_port.plain import plain_input
from station.devices.serial_port.ring import look_of
from station.errors import NotStored
from station.firmware.frames import frame, unframe
from tests.bench import PIN, Clock, controller_in, pick, press

LIGHT = {"red": (3400, 700, 620), "navy": (360, 700, 1460), "green": (600, 2400, 740)}
LIGHT |= {"maroon": (3000, 700, 750), "glare": (34_000, 7000, 6200)}


class Table:
    """A controller, and the board's half of the protocol with no wire between them."""

    def __init__(self, folder):
        self._folder, self.clock, self._random = folder, Clock(), random.Random(3)
        self._number = 0
        self.controller = None
        self.restart()

    def restart(self):
        if self.controller:
            self.controller.clerk.journal.close()
        self.controller = controller_in(self._folder, self.clock)
        self.events = PicoEvents(self.controller, chute=True)

    def event(self, kind, *values, age=0.0):
        self._number += 1
        moment = self.events.moment(self.controller.view())
        return PicoEvent("boot", self._number, age, moment, kind, tuple(map(str, values)))

    def bead(self, colour):
        return self.event("bead", *(int(v * self._random.gauss(1, 0.02)) for v in LIGHT[colour]))

    def take(self, *events):
        for event in events:
            self.events.take(event)
        return self.controller.view()

    def drop(self, colours):
        return self.take(*map(self.bead, colours.split()))

    def wait(self, seconds=3):
        self.clock.skip(seconds)
        self.controller.tick()
        return self.controller.view()

    def begin(self, **given):
        self.controller.clerk.begin("beads.test", given, referee=True)

    def open_lesson(self):
        press(self.controller, f"*{PIN}#")
        return pick(self.controller, "Bead chute")

    @contextmanager
    def disk_full(self):
        database = self.controller.clerk.journal._db
        database.set_authorizer(lambda action, *_: int(action == sqlite3.SQLITE_INSERT))
        yield
        database.set_authorizer(None)


@pytest.fixture
def table(tmp_path):
    table = Table(tmp_path)
    yield table
    table.controller.clerk.journal.close()


@pytest.fixture
def taught(table):
    table.open_lesson()
    table.drop("red " * 6 + "navy " * 6)
    table.restart()
    return table


def slots(view):
    return [slot.value for slot in view.page.slots]


def test_a_damaged_frame_is_never_taken_for_a_frame_or_a_plain_line():
    whole = frame("event", "boot", 17, 0, "a.b.c", "key", "5")
    assert unframe(f">>> @junk{whole}") == ["event", "boot", "17", "0", "a.b.c", "key", "5"]
    for at in range(len(whole)):
        assert not unframe(whole[:at]) and not plain_input(whole[at:])
        for wrong in {"", *map(chr, range(128))} - {whole[at]}:
            assert not unframe(whole[:at] + wrong + whole[at + 1 :])


def test_a_repeat_is_not_played_again_even_after_a_restart(table):
    table.begin(skill=2)
    one = table.event("key", "1")
    assert table.take(one, one).presses == 1
    table.restart()
    assert table.take(one).presses == 0


def test_a_full_disk_neither_loses_nor_doubles_a_press(table):
    table.begin(skill=2)
    for key in ("1", "ok"):
        event = table.event("key", key)
        with table.disk_full(), pytest.raises(NotStored):
            table.take(event)
        assert not table.controller.view().roll.result
        assert not table.take(event).notice
    assert table.controller.view().roll.result.tone == "failure"


def test_late_presses_are_set_aside_with_those_that_followed_them(table):
    table.begin(skill=2)
    view = table.take(table.event("key", "back", age=6), table.event("key", "1", age=4))
    assert (view.notice, view.presses) == (SET_ASIDE, 0)
    table.wait(1)
    assert slots(table.take(table.event("key", "2"))) == ["2"]
    assert table.take(table.event("key", "pause", age=600)).paused


def test_presses_across_a_quick_restart_count_only_on_the_same_page(table):
    table.begin(skill=2)
    press(table.controller, "*")
    call_it_off = table.event("key", "1", age=1)
    table.restart()
    view = table.take(call_it_off)
    assert (view.notice, slots(view)) == (SET_ASIDE, [""])

    presses = table.event("key", "0", age=1), table.event("key", "ok", age=1)
    table.restart()
    assert look_of(table.take(*presses)).pattern == "solid"
    assert table.controller.view().roll.result.tone == "success"


def test_an_untaught_chute_says_so_and_reads_nothing(table):
    table.begin(skill=1)
    assert "Teach it under Referee" in table.drop("red").notice
    view = table.wait()
    assert view.roll.question and [fault.part for fault in view.faults] == ["chute"]


def test_a_lesson_is_checked_and_can_be_tried(table):
    assert table.open_lesson().page.text == ("Drop 6 red beads, one at a time.",)
    assert slots(table.drop("red " * 5 + "navy navy")) == ["6/6", "1/6"]
    assert table.drop("navy " * 5).notice.startswith("Those red beads were not alike")
    assert "cannot tell red from navy" in table.drop("red " * 6 + "maroon " * 6).notice
    assert not table.drop("red " * 6 + "navy " * 6).faults
    assert table.drop("navy").page.text == ("That bead is navy.",)
    assert table.drop("green").page.text == table.drop("glare").page.text
    assert table.drop("green").page.text == ("Unsure of that bead.",)

    press(table.controller, "1")
    table.drop("navy " * 6)
    press(table.controller, "**")  # Half a lesson changes nothing.
    table.begin(skill=1)
    assert slots(table.drop("navy")) == ["navy"]


def test_beads_so_far_are_shown_and_outlast_a_restart(taught):
    taught.begin(skill=3)
    assert slots(taught.drop("red navy")) == ["red", "navy", ""]
    assert press(taught.controller, "#").notice.startswith("Drop 1 more bead")
    taught.restart()
    assert slots(taught.wait(600)) == ["red", "navy", ""]
    assert taught.drop("navy").roll.question
    assert taught.wait().roll.thrown.groups == (("red", "navy", "navy"),)


def test_a_bead_too_many_spoils_the_draw(taught):
    taught.begin(skill=1)
    taught.drop("navy red navy")
    view = taught.wait()
    assert view.roll.question and view.notice.startswith("That was too many beads.")
    taught.drop("red")
    assert press(taught.controller, "#").roll.thrown.groups == (("red",),)


def test_no_bead_is_carried_into_another_question(taught):
    assert taught.drop("red").notice.startswith("No beads are asked for")
    taught.begin(skill=2)
    taught.drop("red")
    still_on_the_wire = taught.bead("red")
    assert press(taught.controller, "0#").roll.result.tone == "success"
    taught.begin(skill=2)
    assert "was not counted" in taught.take(still_on_the_wire).notice
    taught.drop("red")
    taught.controller.answer("navy navy", "web")
    taught.begin(skill=2)
    assert slots(taught.drop("navy")) == ["navy", ""]


def test_a_draw_waits_out_a_pause_and_a_full_disk(taught):
    taught.begin(skill=1)
    taught.drop("red")
    taught.controller.clerk.pause(True)
    assert "was not counted" in taught.drop("navy").notice
    assert look_of(taught.wait()).pattern == "pulse"
    taught.controller.clerk.pause(False)
    with taught.disk_full():
        assert taught.wait().notice.startswith("Cannot save")
    assert taught.wait().roll.thrown.groups == (("red",),)
