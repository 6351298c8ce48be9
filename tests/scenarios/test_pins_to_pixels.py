"""Whole games in a running station: in through the pins or a serial port, out as ink and light."""

import os
import tty
from dataclasses import replace

import pytest

from simulation.pi import SimulatedPi, same
from station.screens import matrix, paper
from tests.bench import key_for, station_in, until

OUTPUTS = {"matrix": {}, "lights": {}, "buzzer": {}}


class Player:
    """Someone at the box, who reads the menus and waits for each press to be answered."""

    def __init__(self, pi, station):
        self.pi, self.station = pi, station

    @property
    def view(self):
        return self.station.loop.view

    def keys(self, keys):
        for key in keys:
            self._answered(self.send_key, key)

    def pick(self, *labels):
        for label in labels:
            for _ in range(20):
                if any(row.label.startswith(label) for row in self.view.page.rows):
                    break
                self.keys("0")
            self.keys(key_for(self.view, label))

    def sees(self, title):
        """The question with this title is on both displays, pixel for pixel."""
        assert title in self.view.page.title
        self._displays_catch_up()

    def sees_outcome(self, **facts):
        result = self.view.roll.result
        assert result.facts.items() >= facts.items()
        self._displays_catch_up()
        other = replace(self.view.roll, result=replace(result, headline="Something else"))
        assert not self.ink_shows(replace(self.view, roll=other))

    def ink_shows(self, view):
        ink = self.pi.eink.picture()
        return same(ink, paper.draw(view, ink.size))

    def _displays_catch_up(self):
        until(lambda: self.ink_shows(self.view))
        until(lambda: same(self.pi.matrix.picture(), matrix.draw(self.view, (32, 8))))

    def _answered(self, send, what):
        presses = self.view.presses
        send(what)
        until(lambda: self.view.presses > presses)
        assert (self.view.presses, self.view.notice) == (presses + 1, "")


class AtTheKeypad(Player):
    def send_key(self, key):
        self.pi.press(key)

    def reports(self, _pieces, *, as_keys):
        self.keys(as_keys)


class OnTheSerialPort(Player):
    def __init__(self, pi, station, port):
        super().__init__(pi, station)
        self._port = port

    def send_key(self, key):
        self._send(f"key {key}")

    def reports(self, pieces, *, as_keys):
        self._answered(self._send, f"answer {pieces}")

    def _send(self, line):
        os.write(self._port, f"{line}\r\n".encode())


@pytest.fixture
def pty():
    far_end, near_end = os.openpty()
    tty.setraw(near_end)
    yield far_end, os.ttyname(near_end)
    os.close(far_end)
    os.close(near_end)


@pytest.fixture(params=["pins", "serial"])
def player(request, tmp_path, pty):
    if request.param == "pins":
        parts = {"keypad": {}, "gpio": {"debounce_ms": 1}, "eink": {"panel": "4.2-v2"}}
    else:
        parts = {"serial": {"port": pty[1]}, "eink": {"panel": "2.13-v4"}}
    station = station_in(tmp_path, **parts, **OUTPUTS)
    with SimulatedPi(station.config) as pi, station:
        if request.param == "pins":
            player = AtTheKeypad(pi, station)
        else:
            player = OnTheSerialPort(pi, station, pty[0])
        until(lambda: all(link.expected is not None for link in station._supervisor.links))
        player.sees("Ready")
        yield player
        assert not player.view.faults
    assert player.view.off
    assert player.ink_shows(player.view)
    assert "partial" in pi.eink.refreshes
    assert not pi.eink.complaints


def test_the_bead_rule_books_example(player):
    player.pick("Bead tests", "Test by number")
    player.keys("2#")
    player.pick("Assistant")
    player.keys("3##")
    player.sees("Assistant: draw 3")
    player.reports("navy navy navy", as_keys="0#")
    player.sees("draw 2")
    player.reports("red navy", as_keys="1#")
    player.sees("draw 2")
    player.reports("navy navy", as_keys="0#")
    player.sees_outcome(success=True)


def test_a_pushed_roll_into_panic(player):
    player.pick("Stress dice", "Roll a pool")
    player.keys("2#")
    player.pick("Stress")
    player.keys("1##")
    player.sees("2 base + 1 stress")
    player.reports("2 3 | 4", as_keys="000#")
    player.sees("Push?")
    player.reports("yes", as_keys=key_for(player.view, "Push") + "#")
    player.sees("2 base + 2 stress")
    player.reports("6 2 | 3 1", as_keys="101#")
    player.sees("Panic")
    player.reports("3", as_keys="3#")
    player.sees_outcome(successes=1, stress=2, panic=5)
