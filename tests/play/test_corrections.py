"""Correcting and forcing: the referee has the last word, and the first stays in the journal."""

import pytest

from rules.errors import BadInput
from station.play import corrections
from tests.bench import controller_in

ZOE = "character/zoe-marquez"
OBSERVE = "stress.skill", {"who": "Zoë Márquez", "skill": "observation"}
CALM_FAILURE = "2 2 2 2 2 2 | 2 2"


@pytest.fixture
def controller(tmp_path):
    return controller_in(tmp_path)


def play(controller, procedure, given, *answers):
    controller.clerk.begin(procedure, given, referee=True)
    for text in answers:
        controller.clerk.answer(controller.view().roll.question.id, text, "keys")
    return controller.clerk.public_closing and controller.clerk.public_closing.record


def test_a_correction_replaces_the_result_and_its_effects(controller):
    pushed = play(controller, *OBSERVE, CALM_FAILURE, "yes", "2 2 2 2 2 2 | 2 2 2")
    assert controller.clerk.sheets[ZOE]["stress"] == 3

    corrections.correct(controller.clerk, pushed.id, 1, "no", "She never said push")

    assert controller.clerk.sheets[ZOE]["stress"] == 2
    assert controller.clerk.journal.undone() == {pushed.id}
    corrected = controller.clerk.closings[False].record.body
    assert [(a.text, a.source) for a in corrected.answers] == [
        (CALM_FAILURE, "keys"),
        ("no", "referee"),
    ]
    assert corrected.amendment.replaces == pushed.id


def test_a_correction_asks_for_a_throw_that_it_now_needs_even_after_a_restart(controller, tmp_path):
    calm = play(controller, *OBSERVE, CALM_FAILURE, "no")
    corrections.correct(controller.clerk, calm.id, 0, "2 2 2 2 2 2 | 2 1", "That was a 1")
    asked = controller.view().roll.question
    assert "panic die" in asked.ask.prompt
    controller.clerk.journal.close()
    assert controller_in(tmp_path).view().roll.question == asked


def test_a_correction_uses_the_sheet_as_it_was_then(controller):
    first = play(controller, *OBSERVE, CALM_FAILURE, "no")
    play(controller, *OBSERVE, CALM_FAILURE, "yes", "2 2 2 2 2 2 | 2 2 2")
    corrections.correct(controller.clerk, first.id, 0, "6 2 2 2 2 2 | 2 2", "A 6 was missed")
    assert controller.view().roll.result.facts["success"]
    assert controller.clerk.sheets[ZOE]["stress"] == 3


@pytest.mark.parametrize(("index", "text"), [(0, "7 2 2 2 2 2 | 2 2"), (2, "no"), (-1, "no")])
def test_a_bad_correction_changes_nothing(controller, index, text):
    record = play(controller, *OBSERVE, CALM_FAILURE, "no")
    with pytest.raises(BadInput):
        corrections.correct(controller.clerk, record.id, index, text, "Oops")
    assert list(controller.clerk.journal.records()) == [record]


def test_a_forced_result_records_no_roll(controller):
    play(controller, "beads.test", {"skill": 3})
    question = controller.view().roll.question.id
    assert set(corrections.forcible(controller.clerk, question)) == {"Success", "Failure"}
    corrections.force(controller.clerk, question, "Success", "For the story")
    roll = controller.view().roll
    assert (roll.result.facts, roll.thrown) == ({"success": True}, None)
    assert controller.clerk.closings[False].record.body.answers == ()
    assert "For the story" not in repr(controller.view())


def test_a_finished_result_is_forced_only_once(controller):
    failure = play(controller, "beads.test", {"skill": 1}, "red")
    corrections.force(controller.clerk, failure.id, "Success", "The bag was short")
    assert controller.view().roll.result.headline == "Success"
    with pytest.raises(BadInput, match="undone already"):
        corrections.force(controller.clerk, failure.id, "Failure", "Again")
