"""Shapes, the empty tray, the camera's tilt and corrections, on rendered trays."""

import json
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from rules.errors import BadInput
from station.camera.lessons import lessons_for
from station.vision import beads, teaching
from station.vision.dice import search
from station.vision.faces import SYMBOL, look
from station.vision.finding import SearchArea
from station.vision.likeness import Appearance
from station.vision.pictures import encode
from station.vision.profile import Profile
from station.vision.reader import SURE_FACE, read_beads, read_dice
from station.vision.reading import WHOLE_PICTURE
from station.vision.shapes import odd_pieces
from station.vision.table_memory import TableMemory
from station.vision.taught import taught
from tests.cli.commands import dicestation
from tests.vision.tray import Tray, faces
from tools.vision import shaped_pieces
from tools.vision.luck import Luck, floats

LESSONS = lessons_for([("red", "navy")])
TIPPED = 0, -0.6


def drawn(kind, colours, seed=0, gap=1.9):
    """Pieces on a ground with slots and screws."""
    tray = Tray(seed, pixels=400, size=36)
    tray.stage.ground = shaped_pieces.slotted(Luck(0), 400, 36, shaped_pieces.GROUNDS[0])
    for number, colour in enumerate(colours.split()):
        place = floats(60 + 7 * seed + 36 * gap * (number % 4), 90 + 80 * (number // 4))
        shaped_pieces.put(tray.stage, tray.luck, kind, colour, place, 36)
    return tray.frame()


def dice(thrown, seed=0, colour="yellow", **how):
    return Tray(seed, size=32, pixels=320).dice(thrown, colour, **how).frame()


@pytest.mark.parametrize("kind", shaped_pieces.KINDS)
def test_the_commands_learn_odd_pieces_and_count_them_though_they_touch(kind, tmp_path):
    lines = []
    for seed, colours in enumerate(["red red red navy green green", "navy navy navy red green"]):
        (tmp_path / f"{seed}.jpg").write_bytes(encode(drawn(kind, colours, seed)))
        lines.append(json.dumps({"file": f"{seed}.jpg", "counts": Counter(colours.split())}))
    (tmp_path / "labels.jsonl").write_text("\n".join(lines))
    (tmp_path / "draw.jpg").write_bytes(encode(drawn(kind, "green navy red navy", 5, gap=1.1)))
    dicestation(f"teach --profile '{tmp_path}' '{tmp_path}/labels.jsonl'")
    read = dicestation(f"read '{tmp_path}/draw.jpg' --beads --profile '{tmp_path}' --json")
    assert json.loads(read.out)["beads"] == {"green": 1, "navy": 2, "red": 1}


def test_the_station_learns_odd_pieces_with_no_count():
    profile = Profile()
    for colour in ("red", "navy"):
        learnt = LESSONS[colour].learn(drawn("three lobes", f"{colour} " * 4), profile)
        assert learnt.message == f"Learnt 4 shaped pieces as {colour}."
        profile = learnt.profile
    reading = read_beads(drawn("three lobes", "navy red navy", 3), expect=3, profile=profile)
    assert (reading.colours, reading.sure) == ({"navy": 2, "red": 1}, True)
    assert not read_beads(drawn("three lobes", "navy green", 3), expect=2, profile=profile).sure


def test_odd_pieces_with_no_hue_are_found_by_the_outline_of_the_others(monkeypatch):
    monkeypatch.setitem(shaped_pieces.COLOURS, "black", (0.05, 0.05, 0.05))
    colours = "red black red green green green"
    frame = drawn("three lobes", colours)
    profile = teaching.teach_beads(Profile(), frame, Counter(colours.split()))
    reading = read_beads(drawn("three lobes", "green black red", 1), expect=3, profile=profile)
    assert reading.colours == {"green": 1, "black": 1, "red": 1}


def test_a_count_that_the_network_meets_by_taking_screws_for_beads_teaches_no_screws():
    view = SearchArea.of(drawn("cube", "red red red red"), WHOLE_PICTURE)
    screws = beads.search(SearchArea.of(drawn("cube", ""), WHOLE_PICTURE), None)[:4]
    _, spots = odd_pieces(view, Profile(), ["red"] * 4, screws)
    assert len(screws) == 4
    assert [spot.y for spot in spots] == pytest.approx([90] * 4, abs=3)


def test_screws_in_the_taught_empty_tray_are_no_beads_even_at_its_wall():
    bare = drawn("cube", "")
    assert read_beads(bare).pieces
    marked = teaching.teach_area(Profile(), (0.03, 0.03, 0.97, 0.97))
    assert not read_beads(bare, profile=teaching.teach_empty_tray(marked, bare)).pieces


def with_emblem(frame):
    """A picture of a die, printed on the tray."""
    frame[220:290, 220:290] = dice([1], colour="white")[13:83, 13:83]
    return frame


def test_what_the_empty_tray_shows_is_no_die_until_one_lands_on_it():
    empty, thrown = with_emblem(dice([])), with_emblem(dice([3, 5]))
    assert not read_dice(thrown, expect=2).sure
    with pytest.raises(BadInput, match="Mark the tray first"):
        LESSONS["empty"].learn(empty, Profile())
    marked = teaching.teach_area(Profile(), (0.05, 0.05, 0.95, 0.95))
    with pytest.raises(BadInput, match="dice in the picture"):
        LESSONS["empty"].learn(thrown, marked)
    profile = LESSONS["empty"].learn(empty, marked).profile
    dimmer = cv2.convertScaleAbs(thrown, alpha=0.8)
    reading = read_dice(dimmer, expect=2, profile=profile)
    assert (faces(reading), reading.sure) == ([3, 5], True)
    thrown[220:290, 220:290] = dice([3], colour="white")[13:83, 13:83]
    assert faces(read_dice(thrown, profile=profile)) == [3, 3, 5]


def test_a_thing_that_was_said_to_be_no_die_is_passed_over():
    frame = with_emblem(dice([3]))
    profile = teaching.correct_no_piece(Profile(), frame, read_dice(frame).pieces[-1].box)
    assert [teaching.title(each) for each in profile.lessons] == ["no piece, from a correction"]
    assert faces(read_dice(with_emblem(dice([2, 4], 1)), profile=profile)) == [2, 4]


def test_earlier_dice_show_the_cameras_tilt():
    def doubt(memory):
        return read_dice(dice([4], 3, lean=TIPPED), expect=1, memory=memory).why_unsure

    slanting, above = TableMemory(), TableMemory()
    read_dice(dice([1, 2, 3, 4, 5, 6], lean=TIPPED), memory=slanting)
    read_dice(dice([1, 2, 3, 4, 5, 6]), memory=above)
    assert [doubt(memory) for memory in (None, slanting, above)] == [None, None, "cocked die"]


def test_under_a_slanting_camera_the_face_of_a_d20_that_faces_it_is_not_the_top():
    frame, slanting = Tray(pixels=320).polyhedra("d20:13").frame(), TableMemory()
    read_dice(dice([1, 2, 3, 4, 5, 6], lean=TIPPED), memory=slanting)
    assert read_dice(frame, expect=1).sure
    assert not read_dice(frame, expect=1, memory=slanting).sure


def test_earlier_dice_show_how_closely_to_look_for_small_ones():
    frame, memory = np.full((2160, 3840, 3), dice([])[0, 0]), TableMemory()
    frame[:320, :320] = dice([2, 5])
    assert read_dice(frame).pieces == ()
    read_dice(dice([1, 2, 3, 4, 5, 6]), memory=memory)
    assert faces(read_dice(frame, memory=memory)) == [2, 5]


def test_beside_taught_logos_a_strange_face_must_be_a_plainer_pip_to_pass_for_one():
    profile = teaching.teach_dice(Profile(), dice([6, 6, 6], logos={6: "bolt"}), [6, 6, 6])
    frame = dice([1], logos={1: "crown"})
    die = search(SearchArea.of(frame, WHOLE_PICTURE), 1, ())[0]
    seen = look([(frame, die.spot, 0)])[0]
    crown = Appearance.of(frame, seen)

    def chance_of_a_one(by_network):
        belief = np.zeros_like(die.belief)
        belief[[1, SYMBOL]] = by_network, 1 - by_network
        return taught(profile.dice).swayed(replace(seen, belief=belief), crown).belief[1]

    assert chance_of_a_one(0.96) < SURE_FACE < chance_of_a_one(0.995)


@pytest.mark.parametrize("slips", [1, 2])
def test_wrong_corrections_of_a_plain_face_bring_a_question_and_no_wrong_answer(slips):
    profile = Profile()
    for seed in range(slips):
        frame = dice([2], seed)
        profile = teaching.correct_die(profile, frame, read_dice(frame).pieces[0].box, face=6)
    assert read_dice(dice([2], 9), expect=1, profile=profile).why_unsure == "unclear face"


def test_the_oldest_corrections_make_room_and_given_lessons_stay(monkeypatch):
    monkeypatch.setattr(teaching, "MOST_CORRECTIONS", 2)
    frame = dice([1, 2, 3])
    profile = teaching.teach_role(Profile(), frame, "base")
    for die in read_dice(frame).pieces:
        profile = teaching.correct_die(profile, frame, die.box, face=die.face)
    assert [teaching.title(lesson) for lesson in profile.lessons] == [
        "3 base dice", "1 die as a 2, from a correction", "1 die as a 3, from a correction",
    ]  # fmt: skip
