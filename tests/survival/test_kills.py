"""SIGKILL at random moments of play, across every game."""

import multiprocessing
import random
import signal
import time
from collections import Counter
from contextlib import closing, suppress

import pytest

from station.store.queries import JournalReader
from tests.bench import LIBRARY
from tests.survival import victim

KILLS_A_FOLDER = 50


def life(processes, folder, luck):
    """What a station showed at its start, and then all that it said before it was killed."""
    ours, theirs = processes.Pipe(duplex=False)
    arguments = folder, luck.getrandbits(32), theirs
    process = processes.Process(target=victim.play_until_killed, args=arguments)
    process.start()
    theirs.close()
    sheets_are_the_fold, first = ours.recv()
    said = [ours.recv() for _ in range(luck.randrange(60))]
    time.sleep(luck.uniform(0, 0.01))
    process.kill()
    with suppress(EOFError, OSError):
        while True:
            said.append(ours.recv())
    process.join()
    assert sheets_are_the_fold
    assert process.exitcode == -signal.SIGKILL
    return first, said


def ticket_of(shown):
    question, result, _ = shown
    return question.id.partition("-")[0] if question else result and result.id


def is_one_step_on(before, after):
    """An input that was stored, though the kill came before it could be shown."""
    if (question := before[0]) is None:
        return ticket_of(after) != ticket_of(before) and (not after[0] or after[0].id[-2:] == "-0")
    ticket, _, moves = question.id.partition("-")
    return after[0].id == f"{ticket}-{int(moves) + 1}" if after[0] else after[1].id == ticket


def kill_again_and_again(folder, kills, luck):
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload([victim.__name__])
    last, acting, results = (None, None, ()), False, {}
    for _ in range(kills + 1):
        first, said = life(processes, folder, luck)
        assert first == last or (acting and is_one_step_on(last, first))
        for message in [first, *said]:
            if not (acting := isinstance(message, str)):
                last = message
                if result := message[1]:
                    results[result.id] = result.facts
    with closing(JournalReader(folder)) as journal:
        stored = [record.body for record in journal.arrived_plays(0, journal.last_position(), "1")]
    outcomes = {body.ticket: getattr(body, "outcome", None) for body in stored}
    assert len(outcomes) == len(stored), "a result was doubled"
    assert {ticket: outcomes.get(ticket, "lost") for ticket in results} == results
    return Counter(body.procedure.partition(".")[0] for body in stored)


def test_a_few_kills_lose_and_double_nothing(tmp_path):
    assert kill_again_and_again(tmp_path, 10, random.Random(1)).total() > 10


@pytest.mark.soak
def test_a_thousand_kills_lose_and_double_nothing(tmp_path):
    games = Counter()
    for number in range(1000 // KILLS_A_FOLDER):
        folder = tmp_path / str(number)
        games += kill_again_and_again(folder, KILLS_A_FOLDER, random.Random(number))
    print(f"\n1,000 kills, and {games.total():,} results: {dict(games)}")
    assert set(games) == set(LIBRARY.names)
