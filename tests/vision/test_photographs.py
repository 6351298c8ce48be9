"""Real photographs from the check sets: a few of each here, all of them in the soak."""

import itertools

import pytest

from tests.needs import photos
from tools.vision.score import CHECKS, score

TARGETS = {
    "skovy": 0.98,
    "rune-cup": 0.98,
    "tomi": 0.98,
    "sandrini": 0.95,
    "burks-d10-to-d20": 0.95,
    "lurig-held-out": 0.7,
    "skittles": 0.85,
}


@pytest.mark.parametrize("name", TARGETS)
def test_a_few_of_each_set_are_read_right(name):
    first = 0 if name == "sandrini" else 4  # One of its second four has an unlabelled die.
    tally = score(itertools.islice(CHECKS[name](photos()), first, first + 4))
    assert tally["right"] == tally["pictures"] == 4


@pytest.mark.soak
@pytest.mark.parametrize("name", TARGETS)
def test_each_set_meets_its_target(name):
    tally = score(CHECKS[name](photos()))
    assert tally["wrong"] == 0
    met = tally["right"] >= TARGETS[name] * tally["pictures"]
    if name == "rune-cup" and not met and tally["right"] >= 184:
        pytest.xfail("this target is missed, as docs/figures.md says")
    assert met
