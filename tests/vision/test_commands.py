import json

import pytest

from station.vision import pictures
from tests.cli.commands import dicestation
from tests.vision.tray import Tray


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    trays = {
        "throw": Tray().dice([5, 2], "yellow"),
        "logo": Tray().dice([6, 3, 6], logos={6: "bolt"}),
        "draw": Tray().beads("navy red navy"),
        "green": Tray().beads("green green"),
        "empty": Tray(),
    }
    for name, tray in trays.items():
        (tmp_path / f"{name}.jpg").write_bytes(pictures.encode(tray.frame()[:160]))
    return tmp_path


def teach(folder, *lines):
    (folder / "labels.jsonl").write_text("\n".join(map(json.dumps, lines)))
    return dicestation("teach --profile table labels.jsonl")


def test_read_prints_a_json_line_for_each_photograph_in_order():
    ran = dicestation("read ./throw.jpg empty.jpg --expect 2 --json")
    throw, empty = map(json.loads, ran.out.splitlines())
    assert (throw["file"], throw["sure"]) == ("./throw.jpg", True)
    assert [(die["face"], die["colour"]) for die in throw["dice"]] == [(5, "yellow"), (2, "yellow")]
    assert (empty["dice"], empty["sure"], empty["doubt"]) == ([], False, "saw 0 dice, expected 2")


def test_read_speaks_plainly_to_people_and_can_draw(folder):
    ran = dicestation("read throw.jpg empty.jpg --draw drawn")
    assert ran.out == "throw.jpg: yellow 2 5\nempty.jpg: empty\n"
    assert pictures.load(folder / "drawn" / "throw.jpg.read.jpg").shape == (160, 480, 3)


def test_photographs_of_one_name_keep_a_drawing_each(folder):
    (folder / "later").mkdir()
    (folder / "empty.jpg").rename(folder / "later" / "throw.jpg")
    dicestation("read throw.jpg later/throw.jpg --draw drawn")
    drawn = {path.name for path in (folder / "drawn").iterdir()}
    assert drawn == {"throw.jpg.read.jpg", "throw.jpg.read-2.jpg"}


def test_beads_replace_dice():
    line = dicestation("read draw.jpg --beads --json").json
    assert (line["beads"], "dice" in line) == ({"navy": 2, "red": 1}, False)


def test_teaching_adds_to_a_profile(folder):
    assert teach(folder, {"file": "logo.jpg", "faces": [3, 6, 6]}).status == 0
    ran = teach(folder, {"file": "green.jpg", "counts": {"green": 2, "blue": 0}})
    assert "the faces of 3 dice; green beads" in ran.out
    assert dicestation("read logo.jpg --profile table").out == "logo.jpg: white 3 6 6\n"
    assert dicestation("read green.jpg --beads --profile table").out == "green.jpg: 2 green\n"


def test_a_photograph_that_belies_its_label_is_left_out_aloud(folder):
    ran = teach(folder, {"file": "empty.jpg", "faces": [1]}, {"file": "throw.jpg", "role": "base"})
    assert (ran.status, "Left out empty.jpg" in ran.err, "1 of 2" in ran.out) == (0, True, True)


def test_labels_as_notepad_saves_them(folder):
    (folder / "labels.jsonl").write_bytes(
        b'\xef\xbb\xbf\r\n{"file": "throw.jpg", "faces": [2, 5]}\r\n'
    )
    assert dicestation("teach --profile table labels.jsonl").status == 0


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ({"file": "gone.jpg", "faces": [1]}, "gone.jpg"),
        ({"file": "throw.jpg"}, "line 2: give the dice's 'faces'"),
        ({"file": "throw.jpg", "faces": ["five"]}, "line 2: faces.0"),
        ({"file": "throw.jpg", "faces": [5, 21]}, "throw.jpg: A face is from 1 to 20"),
        ({"file": "throw.jpg", "faces": [5], "boxes": [[2, 0, 0, 1, 1]]}, "different dice"),
    ],
)
def test_one_bad_label_saves_nothing(folder, line, message):
    assert message in teach(folder, {"file": "throw.jpg", "faces": [2, 5]}, line).refusal
    assert not (folder / "table").exists()


def test_labels_in_one_json_array_are_refused_with_the_form_that_is_wanted(folder):
    (folder / "labels.jsonl").write_text('[\n{"file": "throw.jpg", "faces": [2, 5]}\n]')
    refusal = dicestation("teach --profile table labels.jsonl").refusal
    assert "line 1: each line must be one whole JSON object" in refusal


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("read gone.jpg", "Cannot read gone.jpg"),
        ("read .", "Cannot read ."),
        ("read throw.jpg --profile gone", "no profile at gone"),
        ("read throw.jpg --profile .", "no profile at ."),
        ("read throw.jpg --expect -1", "--expect must be"),
        ("read throw.jpg --draw logo.jpg", "Cannot save"),
        ("teach --profile table throw.jpg", "not UTF-8"),
    ],
)
def test_bad_input_names_its_cause(line, message):
    assert message in dicestation(line).refusal


def test_read_is_told_the_dice_and_names_each_one(folder):
    frame = Tray().polyhedra("d20:16 d8:3").frame()[:160]
    (folder / "mixed.jpg").write_bytes(pictures.encode(frame))
    dice = json.loads(dicestation("read mixed.jpg --dice d8+d20 --json").out)["dice"]
    assert [(die["die"], die["face"]) for die in dice] == [("d20", 16), ("d8", 3)]
    assert dicestation("read mixed.jpg").out == "mixed.jpg: blue d20 16, blue d8 3\n"


@pytest.mark.parametrize("flags", ["d7", "3", "2d", "d6 --beads", "2d6 --expect 3"])
def test_dice_that_cannot_be_read_or_that_belie_another_flag_are_refused(flags):
    assert dicestation(f"read throw.jpg --dice {flags}").refusal
