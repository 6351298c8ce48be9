"""Each kind of question: its chances are its readings of every possible answer, counted."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

from rules import BadInput, Choice, Count, Dice, Draw, Hits, Number, Pool, YesNo
from rules.dice import SummedPool

ORDERS = Choice("order", "Orders?", {"fire": "Open fire", "go-dark": "Go dark"})


def throws(count, sides=6):
    return [" ".join(map(str, faces)) for faces in product(range(1, sides + 1), repeat=count)]


def by_brute_force(question, answers):
    readings = Counter(question.read(question.normalise(answer)) for answer in answers)
    del readings[None]
    return {reading: Fraction(ways, readings.total()) for reading, ways in readings.items()}


def claimed(question, **policies):
    weights, total = question.chances(policies)
    return {reading: Fraction(weight, total) for reading, weight in weights}


@pytest.mark.parametrize(
    "question",
    [
        Dice(),
        Dice(4),
        Dice(2, 10),
        Dice(3, 2),
        Dice(2, allowed={2, 3, 7, 12, 40}),
        Count(4),
        Count(3, (1, 2), 8),
        Count(2, (1, 2, 3), 3),
    ],
    ids=repr,
)
def test_dice_against_brute_force(question):
    assert claimed(question) == by_brute_force(question, throws(question.count, question.sides))


@pytest.mark.parametrize(("base", "stress"), [(1, 0), (3, 0), (0, 1), (0, 3), (2, 2), (1, 3)])
def test_pools_against_brute_force(base, stress):
    answers = [f"{left} | {right}" for left in throws(base) for right in throws(stress)]
    assert claimed(Pool(base, stress)) == by_brute_force(Pool(base, stress), answers)
    summed = SummedPool(base, stress)
    weights, total = summed.chances({})
    looked_at = {
        reading._replace(on_stress=sixes): Fraction(ways, total)
        for reading, _ in weights
        for sixes, ways in reading.on_stress.weights.items()
        if ways
    }
    assert looked_at == by_brute_force(summed, answers)


@pytest.mark.parametrize("sizes", [(1, 2, 8), (3, 2, 8), (4, 3, 2), (2, 0, 4), (3, 3, 0)])
def test_draws_against_brute_force(sizes):
    count, red, navy = sizes
    answers = map(" ".join, permutations(["red"] * red + ["navy"] * navy, count))
    assert claimed(Draw(*sizes)) == by_brute_force(Draw(*sizes), answers)


def test_decisions_follow_their_policy():
    winning, failing = YesNo("push", "Push?", failing=False), YesNo("push", "Push?")
    assert claimed(failing) == claimed(winning, push="on-failure") == {False: 1}
    assert claimed(failing, push="on-failure") == claimed(winning, push="always") == {True: 1}
    assert claimed(ORDERS) == {"fire": 1}
    assert claimed(ORDERS, order="go-dark") == {"go-dark": 1}
    assert claimed(Number("lost", "Lost?", 0, 4), lost="3") == {3: 1}
    with pytest.raises(BadInput, match="Assume a number: lost=0"):
        claimed(Number("lost", "Lost?", 0, 4))
    with pytest.raises(BadInput, match="Did you mean 'always'"):
        claimed(failing, push="allways")


@pytest.mark.parametrize(
    ("question", "typed", "stored", "reading"),
    [
        (Dice(2), " 3,  5 ", "3 5", 8),
        (Dice(1, 10), "0", "10", 10),
        (Dice(1, allowed={1}), "6", "6", None),
        (Count(3), "Counts 2", "counts 2", 2),
        (Pool(3, 2), "6,2,3|4,1", "6 2 3 | 4 1", Hits(1, 0, True)),
        (Pool(0, 2), "6 2", "| 6 2", Hits(0, 1, False)),
        (Pool(2, 0), "1 6 |", "1 6", Hits(1, 0, False)),
        (Pool(3, 2), "counts 2 1 1", "counts 2 1 1", Hits(2, 1, True)),
        (Pool(0, 2), "counts 1 0", "counts 1 0", Hits(0, 1, False)),
        (Draw(3, 2, 8), "Navy, RED navy", "navy red navy", 1),
        (Draw(3, 2, 8), "counts 2", "counts 2", 2),
        (YesNo("push", "Push?", "Push", "Stop"), " STOP", "no", False),
        (ORDERS, "Go Dark", "go-dark", "go-dark"),
        (ORDERS, "open fire", "fire", "fire"),
        (Number("n", "How many?", -2, 4), "+3", "3", 3),
    ],
)
def test_answers_as_typed(question, typed, stored, reading):
    assert question.normalise(typed) == question.normalise(stored) == stored
    assert question.read(stored) == reading
    question.normalise(question.describe().example)


@pytest.mark.parametrize(
    ("question", "typed", "message"),
    [
        (Dice(2), "3", "Expected 2 dice, but got 1"),
        (Dice(2), "", "Expected 2 dice, but got 0"),
        (Dice(2), "3 7", "from 1 to 6"),
        (Dice(), "0", "from 1 to 6"),
        (Dice(), "²", "from 1 to 6"),
        (Dice(2), "3 | 4", "no bar"),
        (Dice(), "1 " * 300, "at most 500 characters"),
        (Count(3), "counts 4", "from 0 to 3"),
        (Pool(2, 1), "6 2 3", "got 3 base and 0 stress"),
        (Pool(1, 2), "6 | | 3", "no bar"),
        (Pool(1, 1), "counts 0 1 1", "none can show a 1"),
        (Draw(3, 2, 8), "red red red", "Count the bag"),
        (Draw(3, 2, 8), "red navy", "count the bag"),
        (Draw(1, 2, 8), "nevy", "Did you mean 'navy'"),
        (YesNo("push", "Push?"), "maybe", "yes or no"),
        (ORDERS, "fir", "Did you mean 'fire'"),
        (Number("n", "How many?", 0, 4), "5", "from 0 to 4"),
    ],
)
def test_answers_that_do_not_fit(question, typed, message):
    with pytest.raises(BadInput, match=message):
        question.normalise(typed)


def test_a_mistyped_secret_is_not_repeated():
    with pytest.raises(BadInput) as refusal:
        Choice("order", "Orders?", ORDERS.options, secret_to="ship/a").normalise("fyre")
    assert str(refusal.value) == "Expected one of: fire, go-dark."


def test_a_throw_that_could_never_end_is_refused():
    with pytest.raises(BadInput, match="No throw of 1d6"):
        Dice(allowed={7})
