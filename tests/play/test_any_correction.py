"""In every game, a correction leaves the sheets that the right answer would have left."""

import random
from collections import Counter
from dataclasses import dataclass, replace

import pytest

from rules.effects import OWED, apply, kind_of
from rules.errors import BadInput
from rules.games import SHIPPED
from rules.play import Play
from station.play import corrections
from station.play.preview import differences
from tests.bench import controller_in
from tests.play.refereeing import correct, previewed, take_back
from tests.survival.dabbling import any_answer, dabble


@dataclass
class Made:
    """A result as the test saw it being made."""

    record: object
    play: Play
    asks: list
    sheets_before: dict


def an_evening(luck, clerk, game):
    made = []
    for _ in range(90):
        before, turn, position = (
            dict(clerk.sheets),
            clerk.public_turn,
            clerk.journal.last_position(),
        )
        dabble(luck, clerk, [game])
        if turn and clerk.journal.last_position() > position:
            asks = [*(ask for ask, _ in turn.progress.answered), turn.progress.question]
            made.append(Made(clerk.public_closing.record, turn.play, asks, before))
    return made


def what_is_owed(fields):
    return fields["procedure"], repr(fields["given"])


def comparable(sheets):
    """Owed rolls count for what they are, since their ids are random."""
    owed = Counter(what_is_owed(f) for id, f in sheets.items() if kind_of(id) == OWED)
    return {id: fields for id, fields in sheets.items() if kind_of(id) != OWED}, owed


def with_the_right_answer(clerk, made, progress):
    """The rule's effects, then those of each later result whose roll would still have been owed."""
    sheets = dict(made.sheets_before)
    for effect in progress.effects:
        apply(sheets, effect)
    for old in made.record.effects:
        if old.verb == "create" and kind_of(old.sheet) == OWED:
            fresh = (id for id in sheets if id.startswith(f"{OWED}/right"))
            if same := [id for id in fresh if what_is_owed(sheets[id]) == what_is_owed(old.value)]:
                sheets[old.sheet] = sheets.pop(same[0])
    ever_owed = set(sheets)
    for later in clerk.journal.results():
        original = later.order > made.record.order and not later.replaces
        if original and (not later.body.settles or later.body.settles in ever_owed):
            for effect in later.effects:
                apply(sheets, effect)
                ever_owed.add(effect.sheet)
    return sheets


@pytest.mark.parametrize("evenings", [2, pytest.param(100, marks=pytest.mark.soak)])
@pytest.mark.parametrize("game", [*SHIPPED, "dice"])
def test_a_correction_does_what_the_right_answer_would_have_done(tmp_path, game, evenings):
    tried = Counter()
    for seed in range(evenings):
        luck, clerk = random.Random(f"{game} {seed}"), controller_in(tmp_path / str(seed)).clerk
        clerk.journal._db.execute("PRAGMA synchronous = OFF")
        for made in an_evening(luck, clerk, game):
            record, sheets, shown = made.record, dict(clerk.sheets), clerk.public_closing
            texts = [answer.text for answer in record.body.answers]
            index = luck.randrange(len(texts))
            texts[index] = any_answer(luck, made.asks[index])
            try:
                play = replace(made.play, answers=tuple(texts), ticket="right")
                right = play.replay(made.sheets_before)
            except BadInput:  # Other questions follow, so the later answers do not fit them.
                continue
            if [ask.shape for ask, _ in right.answered] != [
                a.shape for a in made.asks
            ] or right.question:
                continue
            as_made = replace(play, answers=tuple(a.text for a in record.body.answers))
            old = as_made.replay(made.sheets_before)
            harmless = (right.outcome.facts, right.effects) == (old.outcome.facts, old.effects)
            tried[harmless] += 1

            plan = corrections.correcting(clerk, record.id, index, texts[index], "")
            seen = previewed(clerk, plan)
            undone = set(clerk.journal.undone())
            correct(clerk, record.id, index, texts[index])

            assert comparable(clerk.sheets) == comparable(with_the_right_answer(clerk, made, right))
            done = [c for c in differences(sheets, clerk.sheets) if kind_of(c.sheet) != OWED]
            assert [c for c in seen.changes if kind_of(c.sheet) != OWED] == done
            if harmless:
                assert (clerk.sheets, clerk.journal.undone()) == (sheets, undone | {record.id})
                assert clerk.public_closing == shown or shown.record.id == record.id
            take_back(clerk, record.id)
            assert clerk.sheets == sheets
        clerk.journal.close()
    assert tried[True] and tried[False]
