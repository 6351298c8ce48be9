"""Lessons at the station: what is refused, and what is kept."""

import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest

from rules.errors import BadInput
from simulation.trays import NOISE, picture, pieces
from station.camera import lessons, preview
from station.camera.lesson_store import LessonStore
from station.camera.lessons import lessons_for
from station.vision import pictures, teaching
from station.vision.profile import Profile, ProfileChange
from tests.needs import photos
from tests.vision.tray import Tray

FIRST_PROFILE = Path(__file__).parents[1] / "stored/1/data/profile"

LESSONS = lessons_for([("red", "navy")])


def symbols(faces, seed=0):
    tray = Tray(seed, size=32, pixels=320)
    return tray.dice(faces, "yellow", logos={1: "crown", 6: "bolt"}).frame()


def titles(folder):
    return [teaching.title(lesson) for lesson in Profile.load(folder).lessons]


@pytest.fixture
def lesson_store(tmp_path):
    return LessonStore(tmp_path)


@pytest.mark.parametrize(
    ("lesson", "layout", "cause"),
    [
        ("base", "", "No dice"),
        ("base", "r r r", "look like beads"),
        ("stress", "y1 y2 k3", "differ in colour: yellow and black"),
        ("symbol-6", "y6 y2 y3", "shows a 2 and a 3"),
        ("symbol-1", "y6 y6", "shows a 6"),
        ("red", "", "No beads"),
        ("red", "r2 r5", "dice in the picture"),
        ("red", "r r n", "differ in colour: red and blue"),
        ("navy", "r r r", "look red"),
        ("corners", "w2 w3 w4", "four pieces, and no more"),
        ("corners", "w2 w3 w4 w5", "not in four corners"),
        ("corners", "w2 . w3 . w4 . . . w5", "not in four corners"),
    ],
)
def test_a_picture_that_belies_its_lesson_is_refused(lesson, layout, cause):
    with pytest.raises(BadInput, match=cause):
        LESSONS[lesson].learn(picture(layout), Profile())


def test_two_symbols_are_not_learnt_as_one():
    with pytest.raises(BadInput, match="different faces"):
        LESSONS["symbol-6"].learn(symbols([6, 6, 1]), Profile())


def test_a_large_symbol_does_not_make_a_die_another_colour():
    learnt = LESSONS["stress"].learn(symbols([1, 2, 3]), Profile())
    assert learnt.message == "Learnt 3 stress dice."


def test_one_symbol_on_dice_of_two_colours_is_learnt():
    tray = Tray(size=32, pixels=320)
    for colour in ("yellow", "black"):
        tray.dice([6, 6], colour, logos={6: "bolt"})
    assert LESSONS["symbol-6"].learn(tray.frame(), Profile()).message == "Learnt 4 dice as a 6."


@pytest.mark.parametrize(
    ("first", "second", "shown", "cause"),
    [
        ("stress", "base", lambda n: picture("y1 y2", shift=20 * n), "taught as stress dice"),
        ("red", "navy", lambda n: picture("o o", shift=20 * n), "taught as red"),
        ("symbol-6", "symbol-1", lambda n: symbols([6, 6], n), "shows a 6"),
    ],
)
def test_the_same_pieces_cannot_mean_two_things(lesson_store, first, second, shown, cause):
    lesson_store.teach(LESSONS[first], shown(0))
    with pytest.raises(BadInput, match="has not changed"):
        lesson_store.teach(LESSONS[second], shown(0))
    with pytest.raises(BadInput, match=cause):
        lesson_store.teach(LESSONS[second], shown(1))
    lesson_store.undo()
    assert lesson_store.teach(LESSONS[second], shown(0)).message.startswith("Learnt 2")


@pytest.mark.parametrize(
    ("lesson", "file", "part", "cause"),
    [
        ("base", "skittles/25.jpg", np.s_[400:650, 260:438], "look like beads"),
        ("red", "skittles/25.jpg", np.s_[400:650, 260:616], "differ in colour"),
        ("base", "skovy/WIN_20221210_14_48_10_Pro.jpg", np.s_[:], "differ in colour"),
        ("symbol-6", "skovy/WIN_20221210_14_48_10_Pro.jpg", np.s_[:], "a 2 and a 4"),
        ("red", "skovy/WIN_20221210_14_48_10_Pro.jpg", np.s_[:], "dice in the picture"),
    ],
)
def test_a_real_photograph_that_belies_its_lesson_is_refused(lesson, file, part, cause):
    with pytest.raises(BadInput, match=cause):
        LESSONS[lesson].learn(pictures.load(photos() / file)[part], Profile())


def test_a_camera_teaches_once_from_one_tray_but_on_each_subject(lesson_store, tmp_path):
    frames = [cv2.add(symbols([6, 6]), noise[:320, :320]) for noise in NOISE]
    lesson_store.teach(LESSONS["stress"], frames[0])
    with pytest.raises(BadInput, match="since it taught 2 stress dice"):
        lesson_store.teach(LESSONS["stress"], frames[1])
    lesson_store.teach(LESSONS["symbol-6"], frames[2])
    assert titles(tmp_path) == ["2 stress dice", "2 dice as a 6"]


def test_lessons_are_undone_and_removed_in_any_order_after_a_restart(lesson_store, tmp_path):
    for lesson, layout in (("base", "k1"), ("red", "o o"), ("stress", "y1 y2"), ("navy", "n")):
        lesson_store.teach(LESSONS[lesson], picture(layout))
    whole, lesson_store = Profile.load(tmp_path), LessonStore(tmp_path)
    assert lesson_store.remove(whole.lessons[1].id).message == "Removed 2 beads as red."
    assert titles(tmp_path) == ["1 base die", "2 stress dice", "1 bead as navy"]
    with pytest.raises(BadInput, match="gone already"):
        lesson_store.remove(whole.lessons[1].id)
    lesson_store.forget()
    assert lesson_store.undo().message == "Put back 3 lessons."
    assert lesson_store.undo().message == "Put back 2 beads as red."
    assert Profile.load(tmp_path) == whole
    for left in (3, 2, 1, 0):
        lesson_store.undo()
        assert Profile.load(tmp_path).lessons == whole.lessons[:left]
    with pytest.raises(BadInput, match="no lesson"):
        lesson_store.undo()


def test_the_first_releases_lessons_are_shown_and_removed_one_by_one(lesson_store, tmp_path):
    shutil.copytree(FIRST_PROFILE, tmp_path, dirs_exist_ok=True)
    area, role, dice, beads = lesson_store.current().lessons
    for lesson in (area, role, dice, beads):
        assert pictures.decode(preview.of_lesson(lesson)).any()
    assert lesson_store.current().for_picture(picture()).area == (0, 0, 0.9, 0.9)
    lesson_store.remove(role.id)
    assert Profile.load(tmp_path).lessons == [area, dice, beads]


def test_the_command_and_the_station_keep_each_others_changes(lesson_store, tmp_path):
    lesson_store.teach(LESSONS["navy"], picture("n"))
    loaded = Profile.load(tmp_path)
    by_command = ProfileChange.between(loaded, teaching.teach_role(loaded, picture("k1"), "base"))
    lesson_store.undo()

    def slow_lesson(profile):
        by_command.store(tmp_path)
        return LESSONS["stress"].learn(picture("y1 y2"), profile)

    lesson_store.learn(slow_lesson)
    assert sorted(titles(tmp_path)) == ["1 base die", "2 stress dice"]
    assert lesson_store.current() == Profile.load(tmp_path)
    lesson_store.undo()
    assert titles(tmp_path) == ["1 base die"]


def test_a_save_cut_off_by_the_plug_is_ignored_and_cleared_away(lesson_store, tmp_path):
    lesson_store.teach(LESSONS["navy"], picture("n"))
    (tmp_path / ".saving-x").mkdir()
    (tmp_path / ".saving-x/profile.json").write_text('{"version": 2, "ar')
    assert LessonStore(tmp_path).undo().message == "Took back 1 bead as navy."
    assert not list(tmp_path.glob(".saving-*"))


def test_each_camera_has_its_own_area_and_marking_again_can_be_undone(lesson_store):
    webcam, phone = picture(), cv2.resize(picture(), (400, 300))
    for box, frame in (((0, 0, 0.5, 1), webcam), ((0, 0, 0.6, 1), phone), ((0, 0, 0.7, 1), webcam)):
        lesson_store.learn(lambda profile, box=box, frame=frame: lessons.area(box, frame, profile))

    def right_edges():
        return [lesson_store.current().for_picture(f).area[2] for f in (webcam, phone, webcam[:99])]

    assert (right_edges(), len(lesson_store.current().lessons)) == ([0.7, 0.6, 1], 2)
    lesson_store.undo()
    assert right_edges() == [0.5, 0.6, 1]


@pytest.mark.parametrize("lesson", ["base", "symbol-6", "corners"])
def test_a_lessons_picture_shows_no_onlooker(lesson):
    layout = "k6 . . k6 . k6 . . k6"
    frame = picture(layout)
    cv2.circle(frame, (590, 180), 45, (255, 0, 255), -1)
    (stored,) = LESSONS[lesson].learn(frame, Profile()).profile.lessons
    assert len(stored.portraits) == (1 if lesson == "corners" else len(pieces(layout)))
    for jpeg in (*stored.portraits, preview.of_lesson(stored)):
        kept = pictures.decode(jpeg).astype(int)
        assert (kept[..., 2] - kept[..., 1]).max() < 40
