import json
from pathlib import Path

import pytest

from rules import BadInput, outcome_of
from rules.formula.parsing import parse
from tests.rules.playing import LIBRARY

CASES = [json.loads(line) for line in Path(__file__).with_name("formulas.jsonl").open()]


def progress(formula, *answers):
    play = LIBRARY.procedure("dice.roll").begin({"formula": formula}, {})
    for answer in answers:
        play = play.answering(answer)
    return play.replay({})


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["case"])
def test_the_cases(case):
    assert outcome_of(case["procedure"], case["given"], case["answers"]).facts == case["outcome"]


@pytest.mark.parametrize(
    ("formula", "answers", "total"),
    [
        (" 4 D 6 KH 3 ", ["1, 3, 5, 6"], 14),
        ("2d6+d8", ["3 5 7"], 15),
        ("d%+d6", ["70 3 | 4"], 77),
        ("d%+d6", ["73 4"], 77),
        ("d%", ["40 10"], 40),
        ("d%", ["00 10"], 100),
        ("d%", ["00"], 100),
        ("2d%", ["70 3"], 73),
        ("4dF", ["1 0 -1 +"], 1),
        ("-d6/2", ["3"], -2),
        ("2+3*d4", ["2"], 8),
        ("(2+1)d6", ["1 2 3"], 6),
        ("0d6+3", [], 3),
        ("0d6+d4", ["2"], 2),
        ("2d6kh5", ["1 2"], 3),
        ("2d6dl5", ["1 2"], 0),
        ("2d6kl1!", ["6 2"], 2),
        ("2d6!kl1", ["6 2", "1"], 1),
        ("2d6ro1!", ["1 6", "6", "1 2"], 15),
        ("d6rr<=2", ["1", "2", "1", "4"], 4),
        ("d6!+d8ro1+d4", ["6 | 1 | 4", "6 | 1", "2"], 19),
        ("3d10!cs>=8", ["0 8 1", "9"], 3),
        ("2d6!>=5", ["5 1", "2"], 8),
        ("d6x", ["6"] * 10, 60),
        ("d6/(2*d4-5)", ["6 | 2"], -6),
        ("4dF=-1", ["- - 0 +"], 2),
    ],
)
def test_totals(formula, answers, total):
    assert outcome_of("dice.roll", {"formula": formula}, answers).facts == {"total": total}


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("", "empty"),
        ("2d6 3", "2d6 ▸3"),
        ("2d6+", "2d6+▸"),
        ("2d", "number of sides"),
        ("d0", "2 to 1000 sides"),
        ("2d6r1", "ro to throw again once, as in Foundry, or rr"),
        ("5d10>7", ">=8 as Foundry reads it, or >=7 as Roll20"),
        ("5d10cs<3", "<=2 as Foundry reads it, or <=3 as Roll20"),
        ("d20+5>=15", "target"),
        ("(d20+5>=15)", "target"),
        ("5d10>=8!", "5d10!cs>=8"),
        ("4d6d1", "dl"),
        ("d6x10", "* multiplies"),
        ("d6!!", "One !"),
        ("d6!>=1", "never ends"),
        ("d6rr<=6", "never ends"),
        ("d6/0", "divide by 0"),
        ("d6/(d4-2)", "divide by 0"),
        ("d6/dF", "divide by 0"),
        ("d6/2d6>=5", "divide by 0"),
        ("(1-2)d6", "-1 dice"),
        ("(d4)d6", "takes no dice"),
        ("60d6+41d8", "at most 100 dice"),
        ("(2d6", "▸(2d6"),
        ("(" * 11 + "1" + ")" * 11, "10 deep"),
        ("1+" * 100 + "1", "200 characters"),
        ("d1000*d1000*d1000*2", "more than 1,000,000,000"),
        ("d6+@cool", "@cool has no value"),
        ("d²", "number of sides"),
    ],
)
def test_a_mistake_is_pointed_at(formula, said):
    with pytest.raises(BadInput) as refusal:
        parse(formula)
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("formula", "answer", "said"),
    [
        ("2d6+d8", "3 | 5 7", "Expected 2 dice"),
        ("2d6+d8", "3 7 5", "d6"),
        ("2d6+d8", "3 5", "2d6 + 1d8"),
        ("d%+d6", "70 3 4", "needs the bars"),
        ("d%", "7 3", "tens die"),
        ("2dF", "+ 2", "Fate die"),
    ],
)
def test_an_answer_that_does_not_fit(formula, answer, said):
    with pytest.raises(BadInput) as refusal:
        progress(formula, answer)
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("formula", "shape"),
    [
        ("2d6+3", "dice:2:6::0:0"),
        ("d%", "dice:1:100::0:0"),
        ("4dF", "dice:4:0:4dF:0:0"),
        ("2d6+d8", "dice:3:0:2d6 + 1d8:0:0"),
    ],
)
def test_a_question_has_a_shape_and_an_example_that_fits(formula, shape):
    question = progress(formula).question
    assert str(question.shape) == shape
    assert progress(formula, question.example).outcome


def test_the_working_says_what_became_of_each_die():
    done = progress("3d6ro1!dl1", "1 6 3", "2", "4")
    assert done.lines == ["3d6ro1!dl1 [(1) 6! 3 (2) 4] = 13"]
    assert [die.rerolled for die in done.working.terms[0]] == [True, False, False, False, False]
    assert [die.hit for die in progress("2d10>=7", "7 6").working.terms[0]] == [True, False]
    assert progress("d6!", "6").working.total is None
