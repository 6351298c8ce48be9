"""Worked cases from the rule books, and exact odds that were computed elsewhere."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from rules.odds import odds
from tests.rules.playing import LIBRARY, Scene


def cases(name):
    return [
        json.loads(line) for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()
    ]


@pytest.mark.parametrize("case", cases("rules.jsonl"), ids=lambda case: case["case"])
def test_worked_case(case):
    scene = Scene()
    before = dict(scene.sheets)
    facts = scene.play(case["procedure"], *case["answers"], **case["given"]).outcome.facts
    assert {key: facts[key] for key in case["outcome"]} == case["outcome"]
    assert scene.sheets == before


@pytest.mark.parametrize(
    "case", cases("stress-odds.jsonl"), ids=lambda c: f"{c['base']}+{c['stress']} {c['push']}"
)
def test_stress_odds(case):
    play = LIBRARY.procedure("stress.roll").begin({k: case[k] for k in ("base", "stress")}, {})
    ends = odds(play, {}, {"push": case["push"]}, patience=60)
    assert sum(end.p for end in ends) == 1
    assert sum(end.p for end in ends if end.facts["success"]) == Fraction(case["success"])
    panic = sum(end.p for end in ends if end.facts["panic"] is not None)
    assert panic == Fraction(case["panic_roll"])


def test_an_assisted_bead_test():
    play = LIBRARY.procedure("beads.test").begin({"skill": 2, "assistant": 3}, {})
    assert sum(end.p for end in odds(play, {}) if end.facts["success"]) == Fraction(22232, 30375)
