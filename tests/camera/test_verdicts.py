"""Doubt, corrections, lessons and photographs at a controller with no threads."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from rules.bag import Draw
from rules.dice import Pool
from rules.errors import BadInput
from simulation.trays import picture, pieces
from station.camera import lessons
from station.camera.album import Album, photograph
from station.camera.lesson_store import LessonStore
from station.camera.verdicts import Verdicts
from station.keypad.correct_reading import CorrectReadingPage
from station.vision.answers import answer_from, meanings
from station.vision.profile import BeadLesson, Profile
from station.vision.reading import WHOLE_PICTURE
from station.vision.sighting import Correction
from station.vision.teaching import title
from station.vision.tray import Verdict
from tests.bench import controller_in, press
from tests.camera.trays import as_drawn
from tests.play.refereeing import correct
from tests.vision.tray import Tray

POOL = Pool(2, 1)


@pytest.fixture
def controller(tmp_path):
    controller = controller_in(tmp_path)
    controller.learnt = []
    album = Album(tmp_path / "photos", 10**6)
    controller.verdicts = Verdicts(
        controller, album, lambda sighting, frame: controller.learnt.append(sighting)
    )
    controller.clerk.begin("stress.roll", {"base": 2, "stress": 1, "pushes": 0}, referee=True)
    return controller


def see(controller, layout, question=POOL, id=None):
    id = id or controller.view().roll.question.id
    controller.verdicts.from_watcher(Verdict(id, picture(), as_drawn(question, layout)), b"jpeg")
    return controller.view()


def stored(controller):
    return [answer.text for answer in controller.clerk.closings[False].record.body.answers]


def test_the_doubtful_die_is_marked_and_two_presses_mend_it(controller):
    page = see(controller, "k2 k5? y4").page
    assert [(spot.label, spot.doubtful) for spot in page.spots] == [
        ("2", False), ("5", True), ("4", False),
    ]  # fmt: skip
    assert press(controller, "#").notice == "What is the marked die?"
    assert press(controller, "6#").roll.result.facts["successes"] == 1
    assert stored(controller) == ["2 6 | 4"]


@pytest.mark.parametrize("confirm", "#0")
def test_a_slip_is_taken_back_and_the_corrected_die_becomes_a_lesson(controller, confirm):
    see(controller, "k2 k5? y4")
    assert press(controller, "3*6").page.hint == "# Confirm   * Change"
    press(controller, confirm)
    assert stored(controller) == ["2 6 | 4"]
    assert controller.learnt[0].corrections == (Correction(pieces(". k5")[0].box, face=6),)


def test_a_thing_that_is_no_die_becomes_a_lesson(controller):
    see(controller, "k2 k5? y4 k6")
    press(controller, "0#")
    learnt = lessons.corrections(controller.learnt[0], picture(), Profile()).profile
    assert [title(each) for each in learnt.lessons] == ["no piece, from a correction"]


@pytest.mark.parametrize(("confirm", "kept"), [("#", 0), ("0", 1)])
def test_what_a_colour_means_is_kept_only_when_asked(controller, confirm, kept):
    see(controller, "k6 k1 k4")
    while "And remember" not in press(controller, "1").page.hint:
        pass
    press(controller, confirm)
    assert len(controller.learnt) == kept


@pytest.mark.parametrize(
    ("layout", "text", "fixes"),
    [
        ("k2 k5 y4", "6 2 | 4", [Correction(pieces(". k5")[0].box, face=6)]),
        ("k2 k5 y4", "6 6 | 4", []),
        ("k5 k5 y4", "5 6 | 4", []),
    ],
)
def test_a_die_that_the_referee_overrules_becomes_a_lesson_if_it_is_plain_which(
    controller, layout, text, fixes
):
    see(controller, layout)
    controller.verdicts.learn_from_overruling()
    correct(controller.clerk, controller.clerk.public_closing.record.id, 0, text)
    for _ in range(2):
        controller.verdicts.learn_from_overruling()
    assert [fix for each in controller.learnt for fix in each.corrections] == fixes


def test_four_buttons_are_enough_to_mend(controller):
    see(controller, "k2 k5? y4")
    for key in ("down", "down", "ok", "ok"):
        controller.press(key)
    assert stored(controller) == ["2 6 | 4"]


def test_back_leaves_the_ordinary_entry(controller):
    see(controller, "k2 k5? y4")
    assert [slot.label for slot in press(controller, "*").page.slots][:1] == ["Base 6s"]
    press(controller, "100#")
    assert stored(controller) == ["counts 1 0 0"]


def test_a_doubt_does_not_interrupt_someone_at_the_keys(controller):
    press(controller, "1")
    assert not see(controller, "k2 k5? y4").page.spots


def test_a_doubt_goes_when_the_tray_changes(controller):
    see(controller, "k2 k5? y4")
    controller.verdicts.from_watcher(None, b"")
    assert controller.view().page.slots


def test_a_late_reading_answers_no_later_question(controller):
    first = controller.view().roll.question.id
    controller.clerk.abandon(first, referee=True)
    controller.clerk.begin("stress.roll", {"base": 2, "stress": 1}, referee=True)
    view = see(controller, "k2 k5 y4", id=first)
    assert (view.roll.answered, view.notice) == (0, "")


def test_an_impossible_draw_is_refused_and_keeps_no_photograph(controller, tmp_path):
    controller.clerk.abandon(controller.view().roll.question.id, referee=True)
    controller.clerk.begin("beads.test", {"skill": 3}, referee=True)
    assert "Count the bag" in see(controller, "r r r", Draw(3, 2, 8)).notice
    assert list((tmp_path / "photos").iterdir()) == []


@pytest.mark.parametrize("how", ["a lesson", "a correction"])
def test_a_symbol_is_learnt(how):
    def throw(faces, seed):
        return Tray(seed, size=32, pixels=320).dice(faces, "yellow", logos={6: "bolt"}).frame()

    ask = Pool(2).describe()
    if how == "a lesson":
        profile = lessons.lessons_for([])["symbol-6"].learn(throw([6, 6, 6], 0), Profile()).profile
    else:
        page = CorrectReadingPage(answer_from(throw([6, 3], 0), ask, None), accept=None)
        page.press("6")
        profile = lessons.corrections(page.sighting, throw([6, 3], 0), Profile()).profile
    assert answer_from(throw([3, 6], 9), ask, None).doubt
    taught = answer_from(throw([3, 6], 9), ask, profile)
    assert (taught.text, taught.doubt) == ("3 6", None)


def test_what_a_colour_counts_as_is_remembered():
    lesson = BeadLesson(colours=[(20, 130, 250), (235, 235, 235)], names=["orange", "white"])
    sighting = replace(as_drawn(Draw(1, 2, 8), "o"), meanings={"orange": "red"})
    profile = lessons.corrections(sighting, picture("o"), Profile(beads=(lesson,))).profile
    assert meanings(("red", "navy"), profile) == {"orange as red": "red", "white": "navy"}


def test_a_damaged_profile_is_reported_and_kept_until_it_is_forgotten(tmp_path):
    (tmp_path / "profile.json").write_text("{")
    lesson_store = LessonStore(tmp_path)
    with pytest.raises(BadInput, match="damaged"):
        lesson_store.learn(lambda profile: lessons.area((0, 0, 0.5, 0.5), picture(), profile))
    assert (tmp_path / "profile.json").read_text() == "{"
    lesson_store.forget()
    Profile(area=(0, 0, 0.5, 1)).save(tmp_path)
    assert (lesson_store.current().area, lesson_store.problem) == ((0, 0, 0.5, 1), None)


@pytest.mark.parametrize("area", [WHOLE_PICTURE, (0.1, 0.2, 0.95, 0.5)])
def test_a_photograph_shows_nothing_beside_the_tray_or_the_pieces(area):
    layout = "k1 . . . k2"
    frame = picture(layout)
    onlooker = (320, 120) if area == WHOLE_PICTURE else (320, 300)
    cv2.circle(frame, onlooker, 50, (255, 0, 255), -1)
    jpeg = photograph(frame, area, [piece.box for piece in pieces(layout)])
    kept = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR).astype(int)
    assert kept.shape[0] < 120
    assert kept.min() < 40
    assert (kept[..., 2] - kept[..., 1]).max() < 40


def test_the_oldest_photographs_go_to_keep_within_the_budget(tmp_path):
    (tmp_path / "mine.jpg").write_bytes(b"x" * 500)
    for question in "abcde":
        Album(tmp_path, 250).keep(b"x" * 100, question)
    kept = sorted(path.name for path in tmp_path.iterdir())
    assert kept == ["00000004-d.jpg", "00000005-e.jpg", "mine.jpg"]
    assert Album(tmp_path, 0).keep(b"x", "f") == ""
    assert Album(tmp_path / "mine.jpg", 250).keep(b"x", "f") == ""
