"""Whatever each release made public, as `docs/reference.md` defines it, still works."""

import json

import pytest

from rules.library import SampleSheets
from tests.bench import LIBRARY
from tests.needs import ROOT
from tests.surface import Signature, surface


@pytest.fixture(params=["1", "2"])
def released(request):
    """`surface()` of that release, cut to what its manual named, and some of its plays."""
    return json.loads((ROOT / f"tests/stored/{request.param}-surface.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def today():
    return surface()


def test_every_call_that_worked_is_still_taken(released, today):
    broken = [
        name
        for name, then in released["signatures"].items()
        if name not in today or not today[name].serves_callers_of(Signature(*then))
    ]
    assert broken == []


def test_the_same_answers_give_the_same_outcomes(released):
    sheets = SampleSheets(LIBRARY)
    for procedure, given, answers, facts in released["plays"]:
        play = LIBRARY.procedure(procedure).begin(given, sheets)
        for answer in answers:
            play = play.answering(answer)
        now = json.loads(json.dumps(play.replay(sheets).outcome.facts))
        assert now.items() >= facts.items(), procedure


@pytest.mark.parametrize(
    ("required", "in_order", "serves"),
    [
        ({"low": False, "high": False, "step": False}, ["low", "high", "step"], True),
        ({"low": True}, ["low"], False),
        ({"low": True, "high": True}, ["low", "high"], False),
        ({"low": True, "high": False}, ["high", "low"], False),
    ],
)
def test_a_name_that_is_dropped_demanded_or_moved_counts_as_a_break(required, in_order, serves):
    released = Signature.of({"low": True, "high": False}, ["low", "high"])
    assert Signature.of(required, in_order).serves_callers_of(released) == serves
