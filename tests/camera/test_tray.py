"""The watcher on sequences of frames, with a faultless reader and a clock that skips."""

import cv2
import numpy as np
import pytest

from rules.bag import Draw
from rules.dice import Dice, Pool
from simulation.trays import NOISE, WIDTH, picture, pieces
from station.view.model import Asked
from station.vision.changes import moved, thumbnail
from station.vision.reading import WHOLE_PICTURE
from station.vision.sighting import Sighting, readable
from station.vision.tray import TrayWatcher

FRAME = 1 / 15


class Table:
    def __init__(self, layout="", **options):
        self.watcher = TrayWatcher(self.see, **options)
        self.now, self.asked, self.idle, self.verdict = 0.0, None, True, None
        self.answers, self.readings, self.asks = [], 0, 0
        self.shown = []
        self.show(layout)

    def see(self, frame, ask, lying):
        assert readable(ask)
        self.readings += 1
        _, visible = min(reversed(self.shown), key=lambda each: cv2.norm(each[0], frame))
        seen = [p for p in visible if (p.face is None) == (ask.kind == "beads")]
        return Sighting(ask, tuple(seen), lying=lying)

    def ask(self, question):
        self.asks += 1
        self.asked, self.idle = Asked(f"q{self.asks}", question.describe()), False

    def show(self, layout="", seconds=0.4, shift=0, hand=0, light=1.0, missed=False):
        drawn = picture(layout, shift, hand, light)
        seen = [p for p in pieces(layout, shift) if p.box[0] * WIDTH > hand and not missed]
        frames = [cv2.add(drawn, noise) for noise in NOISE]
        self.shown.append((drawn, seen))
        for number in range(round(seconds / FRAME)):
            self.now += FRAME
            frame = frames[number % len(frames)]
            self.verdict = self.watcher.watch(frame, self.now, self.asked, idle=self.idle)
            if self.verdict and self.verdict.sighting and not self.doubt:
                assert self.verdict.question == self.asked.id
                self.answers.append(self.verdict.sighting.text)
                self.asked = None

    def throw(self, layout, seconds=0.4):
        for shift in (-30, -14, -5):
            self.show(layout, FRAME, shift)
        self.show(layout, seconds)

    @property
    def doubt(self):
        return self.verdict and self.verdict.sighting and self.verdict.sighting.doubt


def asking(question, layout="", **options):
    table = Table(layout, **options)
    table.ask(question)
    table.show(layout)
    return table


def test_a_throw_is_read_once_it_has_rested_for_three_more_frames():
    table = asking(Dice(2))
    readings = table.readings
    table.throw("w3 w5", 3 * FRAME)
    assert table.answers == []
    table.show("w3 w5", FRAME)
    assert (table.answers, table.readings) == (["3 5"], readings + 1)


def test_the_frames_of_a_still_tray_are_read_as_one_with_less_noise():
    table = asking(Dice(2))
    table.throw("w3 w5", 4 * FRAME)
    noise = table.verdict.frame.astype(int) - picture("w3 w5")
    assert noise.std() < 0.7 * NOISE.std()


def test_a_still_tray_is_not_read_again():
    table = asking(Dice(2))
    readings = table.readings
    table.show("", 5)
    assert table.readings == readings


def test_it_waits_for_a_resting_hand_to_leave():
    table = asking(Dice(2))
    table.show(". . . w3 w5", 2, hand=250)
    assert (table.verdict, table.watcher.state) == (None, "covered")
    table.show(". . . w3 w5")
    assert table.answers == ["3 5"]


def test_a_hand_that_stays_is_a_doubt_until_it_goes():
    table = asking(Dice(2))
    table.show(". . . w3 w5", 3, hand=250)
    assert table.doubt == "a hand or a change of light"
    table.show(". . . w3 w5")
    assert table.answers == ["3 5"]


def test_two_equal_throws_count_twice():
    table = Table()
    for _ in range(3):
        table.ask(Dice(2))
        table.show("")
        table.throw("w3 w5")
    assert table.answers == ["3 5"] * 3


@pytest.mark.parametrize(
    "meanwhile",
    [
        [{"shift": 12}],
        [{"shift": 40}],
        [{"hand": 330}],
        [{"hand": 330, "seconds": 4}],
        [{"hand": 330 + 40 * step, "seconds": 3} for step in range(6)],
        [{"light": 0.02, "seconds": 4, "missed": True}],
        [{"light": 0.8, "missed": True}],
    ],
    ids=["nudge", "bump", "hand", "long hand", "fidgeting hand", "blackout", "reader blinks"],
)
def test_old_dice_are_never_counted_again(meanwhile):
    table = asking(Dice(2))
    table.throw("w3 w5")
    table.ask(Dice(2))
    table.show("w3 w5")
    for happening in meanwhile:
        table.show("w3 w5", **happening)
    table.show("w3 w5", 4)
    assert table.answers == ["3 5"]
    table.show("")
    table.throw("w1 w2")
    assert table.answers == ["3 5", "1 2"]


def test_dice_that_lay_through_a_restart_are_not_counted():
    table = Table("w3 w5")
    table.watcher = TrayWatcher(table.see)
    table.ask(Dice(2))
    table.show("w3 w5", 2)
    assert table.answers == []
    assert table.verdict.hint == "Take the old dice out of the tray, then throw."
    table.show("")
    assert table.verdict is None


def test_a_second_throw_with_no_clear_tray_between_is_a_doubt():
    table = asking(Dice(2), "w3 w5")
    table.throw(". . w1 w6", 1)
    assert (table.answers, table.doubt) == ([], "the tray was not cleared first")


def test_beads_are_read_when_the_last_one_arrives():
    table = asking(Draw(3, 2, 8))
    for layout in ("n", "n r"):
        table.throw(layout, 4)
        assert table.verdict is None
    table.throw("n r n")
    assert table.answers == ["navy red navy"]


def test_a_count_that_stays_wrong_is_a_doubt_that_the_last_piece_settles():
    table = asking(Draw(2, 2, 8))
    table.throw("n", 7)
    verdict = table.verdict
    assert table.doubt == "saw 1 bead, expected 2"
    table.show("n", shift=9)
    assert table.verdict is verdict
    table.show("n r")
    assert table.answers == ["navy red"]


def test_the_assistants_beads_are_not_counted_for_the_lead():
    table = asking(Draw(2, 2, 8))
    table.throw("n n")
    table.ask(Draw(3, 2, 8))
    table.show("n n")
    table.show("n n r", 8)
    assert table.answers == ["navy navy"]
    assert table.verdict.hint == "Take the old beads out of the tray, then draw."


@pytest.mark.parametrize(
    ("between", "second"),
    [("", "k2 y6 y3 y4"), ("k6 . . y6", "k6 k2 y6 y6 y3 y4"), ("k6", "k6 k2 y6 y3 y4")],
    ids=["taken out", "left lying", "one of each"],
)
def test_a_push(between, second):
    table = asking(Pool(2, 3))
    table.show("k6 k4 y2 y6 y5")
    table.ask(Pool(1, 3, kept=2))
    table.show("k6 k4 y2 y6 y5")
    table.show(between, 2)
    assert table.verdict is None
    table.show(second)
    assert table.answers[1:] == ["2 | 6 3 4"]


def test_a_push_waits_for_the_forgotten_stress_die():
    table = asking(Pool(1, 2, kept=1), "y6")
    table.show("y6 k2 y3", 3)
    assert (table.answers, table.doubt) == ([], "saw 3 dice, expected 4")
    table.show("y6 k2 y3 y1")
    assert table.answers == ["2 | 3 1"]


def test_dice_in_the_air_when_the_keys_answer_do_not_answer_the_next_question():
    table = asking(Dice(2))
    table.show("w3 w5", FRAME, shift=-20, missed=True)
    table.ask(Dice(2))
    table.show("w3 w5", FRAME, shift=-10, missed=True)
    table.show("w3 w5", 3)
    assert table.answers == []


def test_a_hand_on_its_way_as_the_roll_begins_spoils_nothing():
    table = Table()
    table.show("", FRAME, hand=150)
    table.ask(Dice(2))
    table.show("", FRAME, hand=200)
    table.throw("w3 w5")
    assert table.answers == ["3 5"]


@pytest.mark.parametrize(
    ("early", "wait", "idle", "answers"),
    [(0, 1, True, []), (5, 1, True, ["3 5"]), (5, 7, True, []), (5, 1, False, [])],
    ids=["by default", "at a booth", "left by another visitor", "thrown for a hidden roll"],
)
def test_a_throw_before_the_press(early, wait, idle, answers):
    table = Table(early=early)
    table.idle = idle
    table.throw("w3 w5", wait)
    for _ in range(2):
        table.idle = True
        table.show("w3 w5", shift=6)
        table.ask(Dice(2))
        table.show("w3 w5", 1, shift=6)
        table.asked = None
    assert table.answers == answers


def test_a_passing_shadow_and_whatever_is_outside_the_tray_are_ignored():
    table = asking(Dice(2), area=(0.5, 0.1, 0.95, 0.9))
    for hand in (100, 160, 220, 280, 220):
        table.show(". . . w3 w5", FRAME, hand=hand, light=0.75)
    assert table.answers == ["3 5"]


def test_a_noisy_picture_is_still_but_one_small_bead_is_not():
    random = np.random.default_rng(1)
    frames = [random.normal(90, 9, (720, 1280, 3)).astype(np.uint8) for _ in range(3)]
    cv2.circle(frames[2], (600, 300), 9, (125, 40, 15), -1)
    first, second, third = (thumbnail(frame, WHOLE_PICTURE) for frame in frames)
    assert (moved(first, second), moved(first, third)) == (False, True)
