"""Presses through a link that drops, doubles and corrupts lines, while either end is killed.

Only `machine` is faked: the board's clock is the real one. The station is killed without warning,
half of the times between a commit and its acknowledgement.
"""

import os
import random
import select
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import closing

import pytest

from station.firmware.frames import unframe
from station.store.queries import JournalReader
from tests.bench import controller_in, until
from tests.devices.serial_cable import Cable
from tests.firmware.board import Board
from tests.firmware.counting_station import BUTTONS
from tests.needs import ROOT

MISHAP_RATE = 0.03
"""Of each kind, for each line, in each direction."""
BURST = 25
FIRST_KEY = "0"
"""Only the first press after a reset is this one, so the journal shows where each boot begins."""


class LossyLink(threading.Thread):
    def __init__(self, station_end, board_end):
        super().__init__(daemon=True)
        self._other_end = {station_end: board_end, board_end: station_end}
        self._random = random.Random(5)
        self.mishaps = Counter()
        self.acknowledged = {}
        """The last number that got through to each boot."""
        self.swallowing = False
        self.swallowed = threading.Event()
        self.stopping = False

    def run(self):
        unfinished = dict.fromkeys(self._other_end, b"")
        while not self.stopping:
            for end in select.select(list(unfinished), [], [], 0.05)[0]:
                *lines, unfinished[end] = (unfinished[end] + os.read(end, 4096)).split(b"\n")
                for line in lines:
                    self._carry(line + b"\n", self._other_end[end])

    def _carry(self, line, to):
        if line.startswith(b"@ack"):
            if self.swallowing:
                return self.swallowed.set()
            if words := unframe(line.decode().strip()):
                self.acknowledged[words[1]] = int(words[2])
        weights = [MISHAP_RATE] * 3 + [1 - 3 * MISHAP_RATE]
        (fate,) = self._random.choices(["dropped", "doubled", "corrupted", "carried"], weights)
        self.mishaps[fate] += 1
        if fate == "corrupted":
            at = self._random.randrange(len(line))
            line = line[:at] + self._random.randbytes(self._random.randrange(3)) + line[at + 1 :]
        if select.select([], [to], [], 0)[1]:  # Like USB, it drops what nobody is reading.
            os.write(to, line * {"dropped": 0, "doubled": 2}.get(fate, 1))
        return None


class Rig:
    def __init__(self, folder):
        self._data = folder / "data"
        controller_in(self._data).clerk.journal.close()
        self.journal = JournalReader(self._data)
        self._cables = Cable(folder / "ttyACM0").plug_in(), Cable(folder / "usb").plug_in()
        self._usb = os.open(folder / "usb", os.O_RDWR | os.O_NOCTTY)
        self.board = Board(folder / "pico", self._usb)
        self.link = LossyLink(*(cable.far_end for cable in self._cables))
        self.boots = []
        """What was pressed during each."""
        self._random = random.Random(7)
        self.link.start()
        self.start_station()

    def start_station(self):
        arguments = ["-m", "tests.firmware.counting_station", self._cables[0].path, self._data]
        self._station = subprocess.Popen([sys.executable, *arguments], cwd=ROOT)

    def kill_station(self):
        self._station.kill()
        self._station.wait()

    def reset_board(self):
        self.board.power_off()
        self.board.power_on()
        self.boots.append("")
        self.board.scans([[]] * 2)

    def press_burst(self):
        """One new button at each scan, each held for four, as fast as the debouncing allows."""
        keys = "" if self.boots[-1] else FIRST_KEY
        while len(keys) < BURST:
            keys += self._random.choice([key for key in "123456789" if key not in keys[-7:]])
        held = [keys[max(0, scan - 3) : scan + 1] for scan in range(BURST + 7)]
        self.board.scans([[BUTTONS[key] for key in down] for down in held])
        self.boots[-1] += keys

    def stored(self):
        """The presses in the journal, boot by boot."""
        keys = "".join(record.body.reason for record in self.journal.records())
        return [FIRST_KEY + rest for rest in keys.split(FIRST_KEY)[1:]]

    def await_board(self, undelivered):
        acknowledged, boot = self.link.acknowledged, len(self.boots) - 1
        until(lambda: len(acknowledged) > boot)
        until(lambda: len(self.boots[-1]) - list(acknowledged.values())[boot] <= undelivered)

    def close(self):
        self.kill_station()
        self.board.power_off()
        self.link.stopping = True
        self.link.join()
        self.journal.close()
        os.close(self._usb)
        for cable in self._cables:
            cable.pull_out()


@pytest.mark.parametrize(
    ("presses", "bursts_apart"), [(200, 2), pytest.param(10_000, 8, marks=pytest.mark.soak)]
)
def test_every_press_arrives_once_and_in_order(tmp_path, presses, bursts_apart):
    began, resets = time.monotonic(), Counter()
    with closing(Rig(tmp_path)) as rig:
        rig.reset_board()
        for burst in range(1, presses // BURST + 1):
            if burst % bursts_apart or burst * BURST == presses:
                rig.press_burst()
            elif resets["station"] > resets["board"]:
                rig.press_burst()
                rig.await_board(BURST)
                rig.reset_board()
                resets["board"] += 1
                continue
            else:
                rig.link.swallowed.clear()
                rig.link.swallowing = resets["station"] % 2 == 0
                if rig.link.swallowing:
                    rig.press_burst()
                    until(rig.link.swallowed.is_set)
                    rig.kill_station()
                else:
                    rig.kill_station()
                    rig.press_burst()
                rig.link.swallowing = False
                rig.start_station()
                resets["station"] += 1
            rig.await_board(BURST)
        rig.await_board(0)
        stored = rig.stored()

    assert not rig.board.complaints
    assert stored[-1] == rig.boots[-1]
    acknowledged = rig.link.acknowledged.values()
    for kept, pressed, promised in zip(stored, rig.boots, acknowledged, strict=True):
        assert pressed.startswith(kept)
        assert len(kept) >= promised
    assert resets["board"] and resets["station"] and len(rig.link.mishaps) == 4
    print(
        f"\n{sum(map(len, rig.boots))} pressed, {sum(map(len, stored))} stored; resets: "
        f"{dict(resets)}; lines: {dict(rig.link.mishaps)}; {time.monotonic() - began:.0f} s"
    )
