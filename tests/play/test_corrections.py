"""Correcting and forcing: the referee has the last word, and the first stays in the journal."""

import pytest

from rules.errors import BadInput
from station.play import corrections as amending
from tests.bench import desk_in

ZOE = "character/zoe-marquez"
OBSERVE = "stress.skill", {"who": "Zoë Márquez", "skill": "observation"}
CALM_FAILURE = "2 2 2 2 2 2 | 2 2"


@pytest.fixture
def desk(tmp_path):
    return desk_in(tmp_path)


def play(desk, procedure, given, *answers):
    desk.clerk.begin(procedure, given, referee=True)
    for text in answers:
        desk.clerk.answer(desk.view().story.question.id, text, "keys")
    return desk.clerk.public_closing and desk.clerk.public_closing.record


def test_a_correction_replaces_the_result_and_its_effects(desk):
    pushed = play(desk, *OBSERVE, CALM_FAILURE, "yes", "2 2 2 2 2 2 | 2 2 2")
    assert desk.clerk.sheets[ZOE]["stress"] == 3

    amending.correct(desk.clerk, pushed.id, 1, "no", "She never said push")

    assert desk.clerk.sheets[ZOE]["stress"] == 2
    assert desk.clerk.journal.undone() == {pushed.id}
    corrected = desk.clerk.closings[False].record.body
    assert [(a.text, a.source) for a in corrected.answers] == [
        (CALM_FAILURE, "keys"),
        ("no", "referee"),
    ]
    assert corrected.amendment.replaces == pushed.id


def test_a_correction_asks_for_a_throw_that_it_now_needs_even_after_a_restart(desk, tmp_path):
    calm = play(desk, *OBSERVE, CALM_FAILURE, "no")
    amending.correct(desk.clerk, calm.id, 0, "2 2 2 2 2 2 | 2 1", "That was a 1")
    asked = desk.view().story.question
    assert "panic die" in asked.ask.prompt
    desk.clerk.journal.close()
    assert desk_in(tmp_path).view().story.question == asked


def test_a_correction_uses_the_sheet_as_it_was_then(desk):
    first = play(desk, *OBSERVE, CALM_FAILURE, "no")
    play(desk, *OBSERVE, CALM_FAILURE, "yes", "2 2 2 2 2 2 | 2 2 2")
    amending.correct(desk.clerk, first.id, 0, "6 2 2 2 2 2 | 2 2", "A 6 was missed")
    assert desk.view().story.result.facts["success"]
    assert desk.clerk.sheets[ZOE]["stress"] == 3


@pytest.mark.parametrize(("index", "text"), [(0, "7 2 2 2 2 2 | 2 2"), (2, "no"), (-1, "no")])
def test_a_bad_correction_changes_nothing(desk, index, text):
    record = play(desk, *OBSERVE, CALM_FAILURE, "no")
    with pytest.raises(BadInput):
        amending.correct(desk.clerk, record.id, index, text, "Oops")
    assert list(desk.clerk.journal.records()) == [record]


def test_a_forced_result_records_no_roll(desk):
    play(desk, "beads.test", {"skill": 3})
    question = desk.view().story.question.id
    assert set(amending.forcible(desk.clerk, question)) == {"Success", "Failure"}
    amending.force(desk.clerk, question, "Success", "For the story")
    story = desk.view().story
    assert (story.result.facts, story.thrown) == ({"success": True}, None)
    assert desk.clerk.closings[False].record.body.answers == ()
    assert "For the story" not in repr(desk.view())


def test_a_finished_result_is_forced_only_once(desk):
    failure = play(desk, "beads.test", {"skill": 1}, "red")
    amending.force(desk.clerk, failure.id, "Success", "The bag was short")
    assert desk.view().story.result.headline == "Success"
    with pytest.raises(BadInput, match="undone already"):
        amending.force(desk.clerk, failure.id, "Failure", "Again")
