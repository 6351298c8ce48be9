"""Power cuts. A kill lets the kernel finish its writes, and a pulled plug does not.

A day's system calls are recorded. At each cut, the card is rebuilt as it could then be found, and a
station starts from it. It must hold all that was shown, and perhaps the act that was under way.
"""

import random
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from rules import BadInput
from tests.survival.dabbling import folded_afresh
from tests.survival.power import day
from tests.survival.power.card import Card
from tests.survival.power.recording import FLUSHES, Call, Shown, play_back, record


def a_day(folder, seed, rounds):
    return record(day.__name__, folder / "card", folder / "calls", seed, rounds)


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("power")
    return folder / "card", a_day(folder, seed=0, rounds=1)


def losses(events, moments, folder, luck):
    """Cut the power after each of these events, and name whatever is then wrong."""
    states = [event.state for event in events if isinstance(event, Shown)]
    card, cuts, shown = Card(), Counter(moments), 0
    for moment, event in enumerate(play_back(events, card)):
        shown += isinstance(event, Shown)
        allowed = states[max(0, shown - 1) : shown + 1]
        for _ in range(cuts[moment]):
            card.cut_to(folder, luck)
            found = state_at_start(folder)
            shutil.rmtree(folder)
            for key in {*found, *allowed[0]}:
                if found.get(key) not in [state.get(key) for state in allowed]:
                    yield key


def state_at_start(card):
    try:
        clerk = day.start(card)
        with closing(clerk.journal):
            assert clerk.sheets == folded_afresh(clerk), "the snapshot is wrong"
            return day.state(card, clerk)
    except (AssertionError, BadInput, sqlite3.DatabaseError) as error:
        return {repr(error): True}


def just_shown(events):
    return [moment for moment, event in enumerate(events) if isinstance(event, Shown)]


def any_moments(events, count, luck):
    """Half are around a flush, a rename or a showing, since most other calls are alike."""
    critical = [
        moment - before
        for moment, event in enumerate(events)
        if isinstance(event, Shown) or event.name in (*FLUSHES, "rename", "unlink")
        for before in (0, 1)
    ]
    return luck.choices(critical, k=count // 2) + luck.choices(range(len(events)), k=count // 2)


def files_in(folder):
    """SQLite changes its index through memory, and makes it afresh after a cut."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(p.relative_to(folder)): p.read_bytes() for p in files if p.name[-4:] != "-shm"}


def test_the_recording_misses_no_write(recorded, tmp_path):
    real, events = recorded
    card = Card()
    list(play_back(events, card))
    card.copy_to(tmp_path / "card")
    assert files_in(tmp_path / "card") == files_in(real) != {}
    assert any(isinstance(e, Call) and b'"basis"' in repr(e.arguments).encode() for e in events)


def test_a_few_cuts_lose_nothing_that_was_shown(recorded, tmp_path):
    (_, events), luck = recorded, random.Random(0)
    moments = just_shown(events) + any_moments(events, 60, luck)
    assert set(losses(events, moments, tmp_path / "cut", luck)) == set()


@pytest.mark.parametrize(
    "unflushed",
    [
        "data/journal.sqlite-wal",
        "data/discord.sqlite*",
        "data/profile/*/profile.json",
        "data/profile",
        "data/*/settings.yaml",
        "station.yaml.new",
        "data/.scratch-*/games/*",
    ],
)
def test_cuts_do_lose_things_when_a_flush_is_taken_out(recorded, tmp_path, unflushed):
    def is_taken_out(event):
        return isinstance(event, Call) and event.name in FLUSHES and event.path.match(unflushed)

    events = [event for event in recorded[1] if not is_taken_out(event)]
    moments = just_shown(events)[-1:] * 30
    assert any(losses(events, moments, tmp_path / "cut", random.Random(0)))


@pytest.mark.soak
def test_ten_thousand_cuts_lose_nothing_that_was_shown(tmp_path):
    acts = 0
    for seed in range(20):
        (folder := tmp_path / str(seed)).mkdir()
        events, luck = a_day(folder, seed, rounds=3), random.Random(seed)
        assert set(losses(events, any_moments(events, 500, luck), folder / "cut", luck)) == set()
        acts += len(just_shown(events))
        shutil.rmtree(folder)
    print(f"\n10,000 cuts, among {acts:,} acts of 20 stations")
