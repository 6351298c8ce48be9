"""Play and odds against a roller that shares no code with them, and never reads a formula.

Each random formula is made as data, and written out as text for the station alone.
"""

import random
from collections import Counter
from fractions import Fraction
from math import floor

import pytest

from rules import BadInput, odds_of, outcome_of
from rules.errors import TooLarge

TESTS = {">=": int.__ge__, "<=": int.__le__, "=": int.__eq__}
ARITHMETIC = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: floor(Fraction(a, b)),
}


def random_term(luck, most_dice, sizes, kinds):
    sides = luck.choice(sizes)
    faces = [-1, 0, 1] if sides == "F" else list(range(1, sides + 1))

    def test():
        how = luck.choice(list(TESTS))
        return how, luck.choice(faces[1:] if how == ">=" else faces[:-1])

    modifiers = luck.sample(kinds, luck.choice([0, 1, 1, 2, 2, 3]))
    modifiers = [(m, "", luck.randint(0, 3)) if m[0] in "kd" else (m, *test()) for m in modifiers]
    modifiers += [("cs", *test())] * (luck.random() < 0.3)
    count = luck.randint(1, most_dice)
    text = f"{count}d{sides}" + "".join(f"{m}{how}{n}" for m, how, n in modifiers)
    return text, count, faces, modifiers


def roll_term(term, throw):
    """`throw(round, faces)` gives one face. A face that rr would refuse is left out if it says."""
    _, count, faces, modifiers = term
    turn, dice = 0, [throw(0, faces) for _ in range(count)]
    for name, how, n in modifiers:
        matching = [face for face in faces if how and TESTS[how](face, n)]
        if name == "cs":
            return sum(die in matching for die in dice)
        if name[0] in "kd":
            dice.sort(reverse=name[1] == "h")
            dice = dice[:n] if name[0] == "k" else dice[n:]
            continue
        latest, rounds = dice, {"!": 9, "ro": 1, "rr": 10**6}[name]
        while rounds and (again := sum(die in matching for die in latest)):
            turn, rounds = turn + 1, rounds - 1
            latest = [throw(turn, faces, matching if name == "rr" else ()) for _ in range(again)]
            dice = [die for die in dice if name == "!" or die not in matching] + latest
    return sum(dice)


@pytest.mark.parametrize("seed", range(4))
def test_play_agrees_on_random_formulas(seed):
    luck = random.Random(seed)
    kinds = ["kh", "kl", "dh", "dl", "!", "ro", "rr"]
    for _ in range(25):
        text, total, thrown = "7", 7, {}
        for place in range(luck.randint(1, 3)):

            def throw(turn, faces, refused=(), place=place, thrown=thrown):
                face = luck.choice(faces)
                thrown.setdefault(turn, {}).setdefault(place, []).append(str(face))
                return face

            term = random_term(luck, 5, [4, 6, 8, 10, 20, "F"], kinds)
            sign, last, number = luck.choice("+-*"), luck.choice("+/"), luck.randint(1, 4)
            text = f"({text}{sign}{term[0]}){last}{number}"
            total = ARITHMETIC[last](ARITHMETIC[sign](total, roll_term(term, throw)), number)
            text = f"({text})"
        answers = [" | ".join(map(" ".join, thrown[turn].values())) for turn in sorted(thrown)]
        assert outcome_of("dice.roll", {"formula": text}, answers).facts == {"total": total}, text


def brute_force(term):
    """Every sequence of faces, one die at a time."""
    chances, unexplored = Counter(), [((), Fraction(1))]
    while unexplored:
        script, p = unexplored.pop()
        unread = iter(script)

        def throw(turn, faces, refused=(), unread=unread):
            for face in unread:
                return face
            raise LookupError([face for face in faces if face not in refused])

        try:
            chances[roll_term(term, throw)] += p
        except LookupError as needed:
            (faces,) = needed.args
            unexplored += [((*script, face), p / len(faces)) for face in faces]
    return chances


def chances(formula, **options):
    return {facts["total"]: p for p, facts in odds_of("dice.roll", {"formula": formula}, **options)}


@pytest.mark.parametrize("seed", range(4))
def test_odds_agree_with_brute_force(seed):
    luck = random.Random(seed)
    for _ in range(20):
        term = random_term(luck, 3, [3, 4, "F"], ["kh", "kl", "dh", "dl", "ro", "rr"])
        assert chances(term[0], patience=5) == brute_force(term), term[0]


@pytest.mark.parametrize(
    ("count", "modifiers"),
    [
        (2, [("!", "=", 3)]),
        (2, [("!", "=", 3), ("kh", "", 2)]),
        (2, [("!", "=", 1), ("dl", "", 1), ("cs", ">=", 2)]),
        (3, [("kl", "", 1), ("!", "=", 3), ("dh", "", 1)]),
        (1, [("ro", "=", 1), ("!", ">=", 2)]),
        (1, [("!", "=", 3), ("ro", "=", 1)]),
        (1, [("!", "=", 3), ("rr", ">=", 2)]),
    ],
)
def test_odds_of_explosions_stop_where_play_does(count, modifiers):
    text = f"{count}d3" + "".join(f"{m}{how}{n}" for m, how, n in modifiers)
    assert chances(text, patience=5) == brute_force((text, count, [1, 2, 3], modifiers))


def test_odds_of_arithmetic():
    ways = Counter((a - 3) * 2 // b for a in range(1, 7) for b in range(1, 5))
    assert chances("(d6-3)*2/d4") == {total: Fraction(n, 24) for total, n in ways.items()}


def test_a_formula_too_large_for_odds_still_plays():
    with pytest.raises(TooLarge):
        chances("100d100kh50")
    assert outcome_of("dice.roll", {"formula": "100d100kh50"}, ["7 " * 100]).facts["total"] == 350


def test_a_script_is_told_when_answers_run_out():
    with pytest.raises(BadInput, match="Throw 1d6 more"):
        outcome_of("dice.roll", {"formula": "d6!"}, ["6"])
