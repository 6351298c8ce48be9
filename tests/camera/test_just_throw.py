"""Throws with no press, from frames to the journal, with a faultless reader and no threads."""

from concurrent.futures import Future
from dataclasses import replace

import cv2
import pytest
import yaml
from playwright.sync_api import expect

from rules.errors import BadInput
from simulation.trays import NOISE, WIDTH, picture, pieces
from station.camera import service
from station.camera.plain_rolls import CHANGED, as_formula
from station.reports.fairness import FairnessReport
from station.view.result_feed import ResultFeed
from station.vision import reader
from station.vision.reading import Piece, Reading
from station.vision.sighting import Sighting
from tests.bench import controller_in, press
from tests.needs import ROOT

FRAME = 1 / 15
TWO = ". . w3 w5"


class Table:
    def __init__(self, folder, monkeypatch, *, real_reader=False):
        self.controller = controller_in(folder)
        self.controller.just_throw = True
        self.clerk, self.feed = self.controller.clerk, ResultFeed(self.controller.clerk)
        self.now, self.frame_seconds, self.visible = 0.0, FRAME, ()
        if not real_reader:
            monkeypatch.setattr(reader, "warm_up", lambda profile: None)
            monkeypatch.setattr(reader, "read_dice", lambda *_, **__: Reading(self.visible))
            monkeypatch.setattr(service, "answer_from", lambda _, a, *__: Sighting(a, self.visible))
        self.camera = service.CameraService(self.controller, folder, self.post)
        self.camera.tick()
        self.show("", 0.8)

    def post(self, work):
        done = Future()
        done.set_result(work(self.controller))
        return done

    def show(self, layout="", seconds=1.2, *, shift=0, hand=0, lying="", unseen="", light=1.0):
        """`lying` and `unseen` dice are not shifted, and the reader misses the `unseen` ones."""
        drawn = picture(layout, shift, hand, light)
        for still in filter(None, (lying, unseen)):
            under = (picture(still) != picture()).any(axis=2) & (drawn == picture()).all(axis=2)
            drawn[under] = picture(still)[under]
        there = sorted(pieces(lying) + pieces(layout, shift), key=lambda piece: piece.box)
        self.visible = tuple(piece for piece in there if piece.box[0] * WIDTH > hand)
        for number in range(max(1, round(seconds / self.frame_seconds))):
            self.now += self.frame_seconds
            self.camera.watch(cv2.add(drawn, NOISE[number % 3]), self.now, self.controller.view())

    def throw(self, layout, seconds=1.2, *, hand=0, path=(-70, -35, -10), **more):
        for shift in path:
            self.show(layout, FRAME, shift=shift, hand=hand, **more)
        self.show(layout, seconds, **more)

    def begin(self, formula="2d6+1", **how):
        self.clerk.begin("dice.roll", {"formula": formula}, referee=True, **how)
        self.camera.tick()
        self.show_again()

    def show_again(self):
        frame = self.camera.picture()
        for _ in range(30):
            self.now += FRAME
            self.camera.watch(frame, self.now, self.controller.view())

    @property
    def log(self):
        """The formula and total of each result that stands."""
        journal = self.clerk.journal
        standing = (each.body for each in journal.results() if each.id not in journal.undone())
        return [(body.given["formula"], body.outcome["total"]) for body in standing]

    @property
    def dice_in_fairness_report(self):
        return sum(each.pieces for each in FairnessReport().report(self.clerk.journal))


@pytest.fixture
def table(tmp_path, monkeypatch):
    return Table(tmp_path, monkeypatch)


def test_the_real_reader_logs_a_throw_with_its_total_and_photograph(tmp_path, monkeypatch):
    table = Table(tmp_path, monkeypatch, real_reader=True)
    table.throw(TWO)
    assert (table.log, table.controller.view().roll.result.headline) == ([("2d6", 8)], "8")
    assert table.camera.album.path(table.clerk.public_closing.result.answers[0].photo)
    table.show("")
    table.throw(". r n n")
    assert table.log == [("2d6", 8)]


def test_the_table_build_shows_a_throw_on_the_tv(station, page):
    assert yaml.safe_load((ROOT / "hardware/builds/table/station.yaml").read_text())["just_throw"]
    station.loop.post(lambda controller: setattr(controller, "just_throw", True)).result()
    camera = service.camera_service(station.loop.post)
    station.loop.post(lambda _: camera.tick()).result()
    page.goto("/tv")
    bounces = [picture(TWO, shift) for shift in (-70, 30, -10)]
    for number, frame in enumerate([picture()] * 8 + bounces + [picture(TWO)] * 15):
        camera.watch(frame, number * FRAME, station.loop.view)
    expect(page.locator("#stage")).to_contain_text("8")
    assert station.loop.view.roll.result.headline == "8"


def test_it_is_off_unless_asked_for(table):
    table.controller.just_throw = False
    table.camera.configure(service.CameraSettings())
    table.show("")
    table.throw(TWO)
    assert table.log == []


@pytest.mark.parametrize(
    "how",
    [{"hand": 190}, {"path": (-70, 25, 60, 20, -15, 4)}, {"path": (-60,)}],
    ids=["from a hand", "bouncing", "seen rolling once"],
)
def test_each_throw_counts_once_however_long_it_lies_or_is_bumped(table, how):
    for _ in range(2):
        table.throw(TWO, 2, **how)
        table.show(TWO, shift=30)
        table.show("", 0.4)
    assert table.log == [("2d6", 8)] * 2


def test_a_browser_that_sends_four_frames_a_second(table):
    table.frame_seconds = 0.25
    table.throw(TWO, 1.5, path=(-50,))
    assert table.log == [("2d6", 8)]


def test_a_hand_that_passed_before_the_dice_landed_spoils_nothing(table):
    for reach in (300, 520, 200):
        table.show("", FRAME, hand=reach)
    table.throw(TWO)
    assert table.log == [("2d6", 8)]


@pytest.mark.parametrize("pause", [0.3, 2])
def test_dice_that_arrive_one_by_one_are_one_roll(table, pause):
    table.throw(". w2", pause)
    table.throw(". . w3", pause, lying=". w2")
    table.throw(". . . w5", lying=". w2 w3", hand=280, path=(-50, -20))
    assert (table.log, table.dice_in_fairness_report) == ([("3d6", 10)], 3)


def test_a_die_that_comes_much_later_joins_nothing(table):
    table.throw(". w2", 5)
    table.throw(". . w3", lying=". w2")
    assert table.log == [("d6", 2)]


@pytest.mark.parametrize("stay", [FRAME, 1, 3])
def test_dice_put_down_by_hand_are_neither_logged_nor_claimed(table, stay):
    table.show("", FRAME, hand=250)
    table.show(TWO, stay, hand=520)
    for reach in (400, 250):
        table.show(TWO, FRAME, hand=reach)
    table.show(TWO)
    table.begin()
    assert table.log == []


def test_one_die_put_down_while_another_rolls_spoils_the_throw(table):
    for shift in (-70, -35):
        table.show(". . . . w5", FRAME, shift=shift, hand=320)
    table.show(". w6 . . w5")
    assert table.log == []


def test_a_die_put_down_beside_a_thrown_one_adds_nothing(table):
    table.throw(". . . w5")
    table.show(". w6 . w5", 0.2, hand=320)
    table.show(". w6 . w5")
    assert table.log == [("d6", 5)]


@pytest.mark.parametrize("seconds", [FRAME, 1])
def test_dice_that_nobody_saw_arrive_are_not_logged(table, seconds):
    table.frame_seconds = seconds
    table.throw(TWO, 3, path=(-60,) if seconds > FRAME else ())
    assert table.log == []


def test_tidying_up_is_no_throw(table):
    table.throw("w1 . w3 w5")
    table.show(TWO, 0.2, hand=250)
    table.show(TWO)
    table.throw(". . w4 w4", hand=250)
    table.show("")
    assert table.log == [("3d6", 9)]


def test_dice_from_before_the_camera_started_or_the_light_came_on_are_not_logged(table):
    table.camera.configure(service.CameraSettings())
    table.show(TWO)
    table.throw(TWO)
    table.show("", 3, light=0.02)
    table.show(TWO, 3)
    assert table.log == []


def test_the_dice_of_an_asked_roll_make_no_plain_one(table):
    table.begin()
    table.throw(TWO, 2)
    assert table.log == [("2d6+1", 9)]


def test_a_throw_for_a_hidden_roll_is_not_shown(table):
    table.begin(hidden=True)
    table.throw(TWO)
    table.clerk.abandon(table.clerk.turns[True].question_id, referee=True)
    table.camera.tick()
    table.show(TWO)
    assert table.log == []


@pytest.mark.parametrize(
    ("layout", "unseen", "why"),
    [
        (". . w3? w5", "", "unclear face"),
        (TWO, ". . . . . . w1", "there may be another die"),
    ],
)
def test_a_doubtful_throw_says_why_it_was_not_counted(table, layout, unseen, why):
    table.throw(layout, unseen=unseen)
    assert (table.log, table.controller.view().notice) == (
        [],
        f"That throw was not counted: {why}.",
    )


@pytest.mark.parametrize("wait", [0.3, 5], ids=["before it is logged", "after"])
def test_a_roll_begun_just_afterwards_claims_the_throw_once(table, wait):
    table.throw(TWO, wait)
    table.begin()
    table.begin()
    assert (table.log, table.dice_in_fairness_report) == ([("2d6+1", 9)], 2)
    assert [(cue.roll.result.headline, cue.replaces) for cue in table.feed.latest()] == [
        ("9", None)
    ]


def test_a_claim_holds_while_the_roll_goes_on(table):
    table.throw(". . w6 w5")
    table.begin("2d6!")
    assert table.log == []
    table.show("")
    table.throw(". w2")
    assert (table.log, table.dice_in_fairness_report) == ([("2d6!", 13)], 3)


def test_a_claimed_throw_that_is_keyed_in_counts_once_too(table):
    table.throw(TWO)
    table.visible = tuple(replace(die, doubt="cocked die") for die in table.visible)
    table.begin()
    table.controller.answer("3 5", "keys")
    assert table.log == [("2d6+1", 9)]


@pytest.mark.parametrize(
    ("wait", "then", "formula"),
    [(16, TWO, "2d6"), (1.2, TWO, "3d6"), (1.2, TWO, "d6"), (1.2, ". . w6 w5", "2d6")],
    ids=["too late", "too few", "too many", "turned over"],
)
def test_a_throw_that_is_not_claimed_stays_in_the_log(table, wait, then, formula):
    table.throw(TWO, wait)
    table.show(then)
    table.begin(formula)
    assert table.controller.view().notice == "Take the old dice out of the tray, then throw."
    table.controller.answer(table.controller.view().roll.question.ask.example, "keys")
    assert (len(table.log), table.log[0]) == (2, ("2d6", 8))


def test_a_throw_that_the_referee_undid_is_not_claimed(table):
    table.throw(TWO)
    table.clerk.undo(table.clerk.public_closing.record.id)
    table.begin()
    assert (table.log, table.controller.view().notice) == ([], CHANGED)


def test_a_throw_leaves_someone_at_the_keys_alone_and_waits_for_their_roll(table):
    page = press(table.controller, "1").page
    table.throw(TWO)
    assert (table.log, table.controller.view().page) == ([], page)
    table.begin()
    assert table.log == [("2d6+1", 9)]


def dice(*thrown):
    return [Piece((0, 0, 1, 1), "white", face, die=kind) for kind, face in thrown]


@pytest.mark.parametrize(
    ("thrown", "formula", "total"),
    [
        ([("d20", 17), (None, 3), ("d8", 8), ("d6", 5)], "2d6+d8+d20", 33),
        ([("dF", -1), ("dF", 0), ("dF", -1)], "3dF", -2),
        ([("d10", 3), ("d00", 70), ("d4", 1)], "d4+d100", 74),
        ([("d10", 10), ("d00", 0)], "d100", 100),
    ],
)
def test_the_formula_comes_from_the_kinds_of_dice(table, thrown, formula, total):
    table.clerk.plain_roll(*as_formula(dice(*thrown)), "", None)
    assert table.log == [(formula, total)]


@pytest.mark.parametrize("thrown", [[("d00", 70)], [(None, 8)], [("d6", None)]])
def test_dice_that_make_no_formula_are_refused(thrown):
    with pytest.raises(BadInput):
        as_formula(dice(*thrown))
