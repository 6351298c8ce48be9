"""The walk that finds odds, against playing every possible throw."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import partial
from itertools import product

import pytest

from rules import BadInput, Dice, Game, Outcome, Rules, YesNo, step
from rules.odds import TooLarge, measured, odds, percent
from rules.play import Procedure
from tests.rules.playing import LIBRARY, Scene


def played_out(play, sheets, choice, p=Fraction(1), ends=None):
    """Plain enumeration: real answers, through the replay that a table uses."""
    ends = defaultdict(Fraction) if ends is None else ends
    progress = play.replay(sheets)
    if progress.outcome:
        ends[frozenset(progress.outcome.facts.items())] += p
        return ends
    ask, answers = progress.question, [choice]
    if ask.kind == "dice":
        faces = [str(face) for face in range(1, ask.sides + 1)]
        groups = [map(" ".join, product(faces, repeat=group.count)) for group in ask.groups]
        answers = [" | ".join(throw) for throw in product(*groups)]
    for answer in answers:
        played_out(play.answering(answer), sheets, choice, p / len(answers), ends)
    return ends


def table_of(play, sheets=None, **policies):
    ends = odds(play, sheets or {}, policies, patience=60)
    return {frozenset(end.facts.items()): end.p for end in ends}


def begun(rule):
    game = Game("Test")
    game.procedure("Test")(rule)
    (declared,) = game.declared.values()
    return Procedure("test.test", declared, lambda name: Rules()).begin({}, {})


@pytest.mark.parametrize(
    ("procedure", "given", "policies"),
    [
        ("stress.roll", {"base": 1, "stress": 0}, {"push": "always"}),
        ("stress.roll", {"base": 1, "stress": 5, "modifier": -4}, {}),
        ("courage.check", {"courage": 6, "trigger": "scream", "conditions": "song"}, {}),
        ("courage.face", {"who": "otto", "trigger": "movement"}, {"spend": "always"}),
        ("colony.assault", {"attacker": "reapers", "defender": "hardsuits"}, {}),
    ],
)
def test_odds_are_what_playing_every_throw_gives(procedure, given, policies):
    scene = Scene()
    play = scene.begin(procedure, **given)
    expected = played_out(play, scene.sheets, "yes" if policies else "no")
    assert table_of(play, scene.sheets, **policies) == expected


def exploding(table, left):
    face = table.ask(Dice(1, 4))
    return face + (stepped(table, left - 1) if face == 4 and left else 0)


stepped = step(exploding)


def two_explosions(table):
    first = stepped(table, 2)
    return Outcome("Done", total=first + stepped(table, first % 3))


@pytest.mark.parametrize("answers", [(), ("4",), ("4", "1"), ("2", "4"), ("1", "1")])
def test_steps_agree_with_plain_enumeration_from_any_point(answers):
    play = begun(two_explosions)
    for answer in answers:
        play = play.answering(answer)
    assert table_of(play) == played_out(play, {}, "")


def test_a_step_is_explored_once():
    calls = []

    @step
    def die(table):
        calls.append(1)
        return table.ask(Dice())

    ends = table_of(begun(lambda table: Outcome("Done", total=die(table) + die(table))))
    assert ends[frozenset({("total", 7)})] == Fraction(1, 6)
    assert len(calls) == 6


@pytest.mark.parametrize("answers", [("6 2 | 6",), ("2 3 | 6", "yes"), ("6 3 | 1",)])
def test_a_pool_has_the_right_odds_from_any_point(answers):
    play = LIBRARY.procedure("stress.roll").begin({"base": 2, "stress": 1}, {})
    for answer in answers:
        play = play.answering(answer)
    assert table_of(play, push="always") == played_out(play, {}, "yes")


def test_questions_about_one_procedure_share_only_what_no_decision_touches():
    calls = Counter()

    @step
    def die(table):
        calls["die"] += 1
        return table.ask(Dice(1, 4))

    @step
    def doubled(table):
        return table.ask(YesNo("double", "Double it?"))

    def end(table, face):
        calls["end"] += 1
        return Outcome("Done", total=face * (1 + doubled(table)))

    def rule(table):
        return table.finish(partial(lambda t: die(t), table), then=partial(end, table))

    play = begun(rule)
    for policy, choice in [("never", "no"), ("always", "yes")] * 2:
        counted = calls.copy()
        expected = played_out(play, {}, choice)
        calls = counted
        assert table_of(play, double=policy) == expected
    assert calls == {"die": 4, "end": 8}


def test_a_step_may_not_read_sheets():
    peek = step(lambda table: len(table.sheets("character")))
    with pytest.raises(BadInput, match="must not touch sheets"):
        odds(begun(lambda table: Outcome("Done", seen=peek(table))), {})


def test_the_order_of_facts_makes_no_second_outcome():
    def rule(table):
        return Outcome("A", a=1, b=2) if table.ask(Dice()) > 3 else Outcome("A", b=2, a=1)

    assert [end.p for end in odds(begun(rule), {})] == [1]


def test_throwing_again_shares_out_the_chance():
    given = {"courage": 0, "trigger": "vision-loss"}
    ends = odds(LIBRARY.procedure("courage.check").begin(given, {}), {})
    ways = {0: 1, 1: 2, 2: 3, 3: 4, 5: 6, 6: 5, 8: 3}
    assert {e.facts["reaction"]: e.p for e in ends} == {r: Fraction(w, 24) for r, w in ways.items()}


def test_each_option_of_a_choice_has_its_own_chances():
    play = LIBRARY.procedure("courage.check").begin({"courage": 5, "trigger": "scream"}, {})
    for option, to_react in (("yes", 0), ("no", 1)):
        future = play.answering("6 6").answering(option)
        assert measured(future, odds(future, {})) == {"to pass": 0, "to react": to_react}


def test_too_many_paths_are_refused():
    play = begun(lambda table: Outcome("Done", all=tuple(table.ask(Dice()) for _ in range(30))))
    with pytest.raises(TooLarge, match="too many possibilities"):
        odds(play, {}, patience=0.01)


def test_a_rule_with_no_end_is_refused():
    def rule(table):
        while table.ask(Dice()) == 1:
            pass
        return Outcome("Done")

    with pytest.raises(TooLarge, match="for ever"):
        odds(begun(rule), {})


def test_a_misspelt_assumption_is_not_ignored():
    with pytest.raises(BadInput, match="Did you mean 'push'"):
        table_of(LIBRARY.procedure("stress.roll").begin({"base": 1}, {}), psuh="always")


def test_a_declared_choice_may_be_assumed_though_it_never_comes_up():
    play = LIBRARY.procedure("stress.roll").begin({"base": 1, "pushes": 0}, {})
    assert len(table_of(play, push="always")) == 2


def test_a_percentage_never_claims_false_certainty():
    shown = [percent(Fraction(n, 1000)) for n in (0, 1, 622, 999, 1000)]
    assert shown == ["0%", "<1%", "62%", ">99%", "100%"]


def test_the_panic_die_is_explored_once_however_many_sixes_came_before(monkeypatch):
    asked, chances = [], Dice.chances
    monkeypatch.setattr(
        Dice, "chances", lambda die, policies: asked.append(die) or chances(die, policies)
    )
    odds(LIBRARY.procedure("stress.roll").begin({"base": 5, "stress": 5}, {}), {})
    assert len(asked) == 1
