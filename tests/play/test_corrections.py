"""Correcting, forcing and undoing: each stands where the original stood, and can be taken back."""

import pytest

from rules.errors import BadInput
from station.play import corrections
from station.reports.fairness import FairnessReport
from tests.bench import controller_in
from tests.play.refereeing import answer, correct, force, forcible, play, previewed, take_back

ZOE = "character/zoe-marquez"
OBSERVE = "stress.skill", {"who": ZOE, "skill": "observation"}
CALM_FAILURE = "2 2 2 2 2 2 | 2 2"
PUSHED_FAILURE = CALM_FAILURE, "yes", "2 2 2 2 2 2 | 2 2 2"
SCREAM = "stress.panic-roll", {"who": ZOE}, "6"


@pytest.fixture
def controller(tmp_path):
    return controller_in(tmp_path)


@pytest.fixture
def clerk(controller):
    return controller.clerk


def scream(clerk):
    """Zoë screams, and each of the others then makes the panic roll that they owe for it."""
    play(clerk, "stress.change-stress", {"who": [ZOE], "cause": "fright", "times": 4})
    first = play(clerk, *SCREAM)
    assert clerk.owed()
    caused = []
    while owed := clerk.owed():
        clerk.take(owed[0].id, referee=True)
        caused.append(answer(clerk, "1"))
    return first, caused


def test_a_correction_replaces_the_result_and_its_effects(clerk):
    pushed = play(clerk, *OBSERVE, *PUSHED_FAILURE)
    assert clerk.sheets[ZOE]["stress"] == 3

    correct(clerk, pushed.id, 1, "no", "She never said push")

    assert clerk.sheets[ZOE]["stress"] == 2
    assert clerk.journal.undone() == {pushed.id}
    corrected = clerk.public_closing.record
    answers = [(each.text, each.source) for each in corrected.body.answers]
    assert answers == [(CALM_FAILURE, "keys"), ("no", "referee")]
    assert corrected.replaces == pushed.id


def test_a_panic_that_was_ended_stays_ended_and_the_tv_stays_on_the_latest(controller, tmp_path):
    clerk = controller.clerk
    panic = play(clerk, *OBSERVE, "2 2 2 2 2 2 | 2 1", "6")
    assert "panicking" in clerk.sheets[ZOE]
    play(clerk, "stress.end-panic", {})
    sheets, shown = dict(clerk.sheets), controller.view().roll

    correct(clerk, panic.id, 0, "3 2 2 2 2 2 | 2 1")

    assert (clerk.sheets, controller.view().roll) == (sheets, shown)
    clerk.journal.close()
    restarted = controller_in(tmp_path)
    assert (restarted.clerk.sheets, restarted.view().roll) == (sheets, shown)


def test_an_older_result_is_corrected_while_another_roll_is_open(clerk):
    first = play(clerk, "beads.test", {"skill": 1}, "red")
    play(clerk, *OBSERVE, CALM_FAILURE)
    question = clerk.public_turn.question_id
    correct(clerk, first.id, 0, "navy")
    assert clerk.public_turn.question_id == question
    assert [r.body.headline for r in clerk.journal.results()] == ["Failure", "Success"]


def test_the_rolls_that_a_scream_caused_stand_while_it_is_still_a_scream(clerk):
    first, caused = scream(clerk)
    sheets = dict(clerk.sheets)

    correct(clerk, first.id, 0, "6")
    assert (clerk.journal.undone(), clerk.sheets) == ({first.id}, sheets)

    standing = clerk.journal.history().standing_version(first.id)
    seen = previewed(clerk, corrections.correcting(clerk, standing, 0, "1", ""))
    assert [each.id for each in seen.lost] == [each.id for each in caused]
    correct(clerk, standing, 0, "1")
    assert clerk.journal.undone() == {first.id, standing, *(each.id for each in caused)}

    take_back(clerk, standing)
    assert clerk.sheets == sheets


def test_a_correction_that_needs_a_die_changes_nothing_until_it_is_thrown(controller, tmp_path):
    clerk = controller.clerk
    pushed = play(clerk, *OBSERVE, *PUSHED_FAILURE)
    sheets, fairness = dict(clerk.sheets), FairnessReport().report(clerk.journal)
    correct(clerk, pushed.id, 0, "2 2 2 2 2 2 | 2 1")
    asked = controller.view().roll.question
    assert "panic die" in asked.ask.prompt
    assert (clerk.sheets, clerk.journal.undone()) == (sheets, set())

    clerk.abandon(asked.id, referee=True)
    assert (clerk.sheets, clerk.journal.undone()) == (sheets, set())
    assert FairnessReport().report(clerk.journal) == fairness

    correct(clerk, pushed.id, 0, "2 2 2 2 2 2 | 2 1")
    clerk.journal.close()
    clerk = controller_in(tmp_path).clerk
    assert answer(clerk, "1").body.outcome["panic"] == 3  # With the 2 stress that she had then.
    assert (clerk.sheets[ZOE]["stress"], clerk.journal.undone()) == (2, {pushed.id})


def test_a_correction_is_called_off_if_its_original_is_undone_meanwhile(clerk):
    calm = play(clerk, *OBSERVE, CALM_FAILURE, "no")
    correct(clerk, calm.id, 0, "2 2 2 2 2 2 | 2 1")
    clerk.undo(calm.id)
    assert clerk.public_turn is None


def test_a_correction_uses_the_sheet_as_it_was_then(clerk):
    first = play(clerk, *OBSERVE, *PUSHED_FAILURE)
    second = play(clerk, *OBSERVE, "2 2 2 2 2 2 | 2 2 2", "no")
    correct(clerk, first.id, 1, "no")
    correct(clerk, second.id, 0, "6 2 2 2 2 2 | 2 2 2")
    assert clerk.public_closing.result.outcome["success"]
    assert clerk.sheets[ZOE]["stress"] == 2


@pytest.mark.parametrize(("index", "text"), [(0, "7 2 2 2 2 2 | 2 2"), (2, "no"), (-1, "no")])
def test_a_bad_correction_changes_nothing(clerk, index, text):
    record = play(clerk, *OBSERVE, CALM_FAILURE, "no")
    with pytest.raises(BadInput):
        correct(clerk, record.id, index, text)
    assert clerk.journal.last_position() == 1


def test_a_forced_result_records_no_roll(controller):
    clerk = controller.clerk
    play(clerk, "beads.test", {"skill": 3})
    question = clerk.public_turn.question_id
    assert set(forcible(clerk, question)) == {"Success", "Failure"}
    force(clerk, question, "Success", "For the story")
    roll = controller.view().roll
    assert (roll.result.facts, roll.thrown) == ({"success": True}, None)
    assert clerk.public_closing.result.answers == ()
    assert "For the story" not in repr(controller.view())


def test_a_finished_result_is_forced_only_once(clerk):
    failure = play(clerk, "beads.test", {"skill": 1}, "red")
    force(clerk, failure.id, "Success")
    assert clerk.public_closing.result.headline == "Success"
    with pytest.raises(BadInput, match="undone already"):
        force(clerk, failure.id, "Failure")


@pytest.mark.parametrize(
    ("answers", "headline", "stress"),
    [
        (PUSHED_FAILURE, "Success", 3),
        (("6 6 2 2 2 2 | 2 2", "yes", "2 2 2 2 | 2 2 2"), "Failure", 3),
        ((CALM_FAILURE, "no"), "Success", 2),
        ((), "Success", 2),
    ],
)
def test_forcing_keeps_a_push_and_gives_no_spare_six(clerk, answers, headline, stress):
    record = play(clerk, *OBSERVE, *answers)
    force(clerk, record.id if record else clerk.public_turn.question_id, headline)
    assert clerk.public_closing.result.outcome["successes"] == (headline == "Success")
    assert (clerk.sheets[ZOE]["stress"], clerk.sheets[ZOE].get("stunts")) == (stress, None)


@pytest.mark.parametrize("answers", [(), ("1 1",), ("6 6", "no", "1")])
def test_a_courage_check_can_be_forced_to_a_point_spent(clerk, answers):
    record = play(clerk, "courage.check", {"courage": 7, "trigger": "scream"}, *answers)
    force(clerk, record.id if record else clerk.public_turn.question_id, "Point spent")
    assert clerk.public_closing.result.outcome["courage"] == 6


def test_an_undo_is_previewed_and_can_be_undone(controller):
    clerk = controller.clerk
    first, caused = scream(clerk)
    sheets, position = dict(clerk.sheets), clerk.journal.last_position()

    seen = previewed(clerk, corrections.undoing(clerk, first.id, ""))
    assert (clerk.sheets, clerk.journal.last_position()) == (sheets, position)
    assert seen.lost_count == len(caused)
    clerk.undo(first.id)
    assert (
        {(c.sheet, c.field): c.after for c in seen.changes}
        == {
            (id, field): clerk.sheets[id].get(field)
            for id in sheets
            for field in sheets[id]
            if sheets[id][field] != clerk.sheets[id].get(field)
        }
        != {}
    )
    assert controller.view().roll.result.headline == "Undone"

    take_back(clerk, first.id)
    assert (clerk.sheets, clerk.journal.undone()) == (sheets, set())
    assert controller.view().roll.result.headline == caused[-1].body.headline


def test_an_owed_roll_that_was_made_again_cannot_be_put_back_too(clerk):
    _, caused = scream(clerk)
    clerk.undo(caused[-1].id)
    clerk.take(clerk.owed()[0].id, referee=True)
    answer(clerk, "2")
    with pytest.raises(BadInput, match="made again"):
        take_back(clerk, caused[-1].id)
