import json
import random

import pytest

from station.reports.fairness import FairnessReport
from station.store.checking import as_row, checked
from station.vision.sighting import readable
from tests.bench import controller_in
from tests.cli.commands import dicestation
from tests.play.refereeing import correct


@pytest.fixture
def controller(tmp_path):
    return controller_in(tmp_path)


def roll(controller, formula, *answers, **given):
    clerk = controller.clerk
    clerk.begin("dice.roll", {"formula": formula, **given}, referee=True)
    for answer in answers:
        clerk.answer(clerk.public_turn.question_id, answer, "test", referee=True)
    return controller.view()


def test_the_view_has_the_odds_before_the_throw_and_the_dice_after(controller):
    before = roll(controller, "2d20kh1", target=20)
    assert [chance.text for chance in before.chances] == ["10% to succeed"]
    assert before.spread.chances[-1] == (20, 39 / 400)
    controller.clerk.answer(before.roll.question.id, "4 17", "test", referee=True)
    after = controller.view()
    working = after.roll.working
    assert [(die.face, die.dropped) for die in working.terms[0]] == [(4, True), (17, False)]
    assert (working.total, working.target, after.spread) == (17, 20, before.spread)


def test_the_chance_follows_an_explosion_and_needs_a_target(controller):
    assert roll(controller, "d6!", "6", target=10).chances[0].text == "50% to succeed"
    controller.clerk.answer(controller.clerk.public_turn.question_id, "1", "test", referee=True)
    assert roll(controller, "d6").chances == ()


def test_a_formula_too_large_for_odds_is_asked_for_without_them(controller):
    view = roll(controller, "50d6kh25", target=100)
    assert (view.roll.question.ask.pieces, view.chances, view.spread) == (50, (), None)


def test_a_roll_is_shared_and_corrected_like_any_other(controller):
    roll(controller, "2d6!+dF", "6 2 | -", "3")
    record = controller.clerk.public_closing.record
    assert checked(json.loads(json.dumps(as_row(record)))).body == record.body
    correct(controller.clerk, record.id, 0, "5 2 | +")
    assert controller.view().roll.working.total == 8


def test_the_keys_answer_a_mixed_throw_that_the_camera_could(controller):
    assert readable(roll(controller, "d20+2dF+d%").roll.question.ask)
    for key in ["4", "ok", "2", "0", "0", "0", "ok"]:
        controller.press(key)
    assert controller.view().roll.lines == ("d20+2dF+d% [4 | - 0 | 100] = 103",)


def test_the_fairness_report_finds_a_loaded_d20_among_other_dice(controller):
    luck = random.Random(1)
    for _ in range(12):
        d20s = luck.choices(range(1, 21), [1] * 19 + [5], k=40)
        throw = d20s, luck.choices("+0-", k=40), [luck.randint(1, 100)]
        roll(controller, "40d20+40dF+d%", " | ".join(" ".join(map(str, t)) for t in throw))
    report = FairnessReport().report(controller.clerk.journal)
    assert {each.what: each.verdict for each in report} == {
        "d20": "looks unfair",
        "dF": "looks fair",
        "d100": "too few rolls to tell",
    }


def test_the_command_takes_a_leading_minus_and_points_at_a_mistake():
    ran = dicestation("roll -d4+5 --answer 2 --json")
    assert ran.json == {"done": True, "outcome": {"total": 3}}
    assert "2d6▸r1" in dicestation("roll 2d6r1").refusal
