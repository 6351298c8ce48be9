"""How fast are exact odds, one step of play, and a refusal?  python -m tools.bench.odds

icepool works out the same figures in the same run, and the two must agree. Each timing is
processor time in a fresh interpreter, after imports, so that neither side has a warm cache.
"""

import gc
import statistics
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from time import perf_counter, process_time
from typing import Any

import icepool

from rules.library import GameLibrary
from rules.odds import measured, odds

RUNS = 5
Case = tuple[int, int, bool]
"""Base dice, stress, and whether a failure is pushed."""
Solver = Callable[[Case], object]

GRID = [(b, s, push) for b in range(1, 11) for s in range(11) for push in (False, True)]
TOO_LARGE = "odds stress.roll base=20 stress=20 pushes=3 --assume push=always"
STRESS_FROM_PANIC = {7: 1, 9: 1, 10: 1, 11: -1, 12: -1, 13: -1}


def ours(whole: bool) -> Solver:
    """The `whole` table of outcomes, or only the chances of success and of a panic roll.

    The questions are all about one `Procedure`, so they share their steps, as a printed table's do.
    """
    roll = GameLibrary().procedure("stress.roll")

    def solve(case: Case) -> object:
        base, stress, push = case
        play = roll.begin({"base": base, "stress": stress}, {})
        ends = odds(play, {}, {"push": "on-failure" if push else "never"})
        if not whole:
            return tuple(measured(play, ends).values())
        return {
            (
                e.facts["successes"],
                e.facts["success"],
                e.facts["stress"],
                e.facts["panic"] or 0,
            ): e.p
            for e in ends
        }

    return solve


def icepools(whole: bool) -> Solver:
    """Each pool is summed once, cut down to what the rule reads, and shared between questions."""
    base_die = icepool.d6.map(lambda face: int(face == 6))
    stress_die = icepool.d6.map(lambda face: icepool.Vector((int(face == 6), int(face == 1))))

    @cache
    def stress_dice(count: int) -> Any:
        if not count:
            return icepool.Die([(0, False)])
        return (count @ stress_die).map(lambda v: (v[0], v[1] > 0), star=False)

    @cache
    def pool(base: int, stress: int) -> Any:
        return icepool.map(
            lambda sixes, s: (sixes + s[0], s[1]), base @ base_die, stress_dice(stress), star=False
        )

    @cache
    def settle(sixes: int, one: bool, stress: int) -> Any:
        def end(panic: int) -> tuple[int, ...]:
            success = sixes > 0 and panic < 10
            if not whole:
                return success, panic > 0
            return sixes, success, stress + STRESS_FROM_PANIC.get(panic, 0), panic

        return (icepool.d6 + stress).map(end) if one else end(0)

    def solve(case: Case) -> object:
        base, stress, push = case

        def after(sixes: int, one: bool) -> Any:
            if push and not sixes and not one:
                return pool(base, stress + 1).map(lambda n, o: settle(n, o, stress + 1), star=True)
            return settle(sixes, one, stress)

        ends = pool(base, stress).map(after, star=True)
        if not whole:
            return ends.marginals[0].probability(True), ends.marginals[1].probability(True)
        return {end: Fraction(ways, ends.denominator()) for end, ways in ends.items()}

    return solve


def icepools_afresh(whole: bool) -> Solver:
    """Nothing is kept from one question to the next."""
    return lambda case: icepools(whole)(case)


def timed(solver: Callable[[bool], Solver], whole: bool, cases: list[Case]) -> tuple[float, object]:
    solve = solver(whole)
    gc.freeze()  # As `dicestation` does. Or either side may pay for a search of all the imports.
    began = process_time()
    found = [solve(case) for case in cases]
    return process_time() - began, found


def side_by_side(title: str, cases: list[Case]) -> None:
    print(title)
    solvers = {"ours": ours, "icepool": icepools}
    if len(cases) > 1:
        solvers["icepool, each question afresh"] = icepools_afresh
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for whole, what in ((True, "every outcome"), (False, "success and panic alone")):
            seconds: dict[str, list[float]] = {name: [] for name in solvers}
            for _ in range(RUNS):
                found = []
                for name, solver in solvers.items():
                    taken, figures = fresh.submit(timed, solver, whole, cases).result()
                    seconds[name].append(taken)
                    found.append(figures)
                if any(figures != found[0] for figures in found):
                    sys.exit("The fractions disagree.")
            times = (f"{n} {1000 * statistics.median(s):.0f} ms" for n, s in seconds.items())
            print(f"  {what}: {'; '.join(times)}")


def one_step() -> None:
    """The dearest step of a roll is its last, which replays every answer before it."""
    library = GameLibrary()
    sheets = library.starting_sheets(samples=True)
    plays: dict[str, tuple[dict[str, object], list[str]]] = {
        "stress.roll": ({"base": 3, "stress": 2}, ["6 2 3 | 4 5", "yes", "2 6 | 3 1 6", "4"]),
        "courage.face": ({"who": "otto", "trigger": "scream"}, ["5 5", "no", "3"]),
    }
    for name, (given, answers) in plays.items():
        play = library.procedure(name).begin(given, sheets)
        for answer in answers:
            play = play.answering(answer)
        began = process_time()
        for _ in range(1000):
            play.replay(sheets)
        print(f"The last step of {name}: {process_time() - began:.3f} ms")


def refusal() -> None:
    command = [str(Path(sys.executable).with_name("dicestation")), *TOO_LARGE.split()]
    seconds = []
    for _ in range(RUNS):
        began = perf_counter()
        if b"too many possibilities" not in subprocess.run(command, capture_output=True).stderr:
            sys.exit("The question was not refused.")
        seconds.append(perf_counter() - began)
    print(f"Refusing `{TOO_LARGE}`, as a whole process: {statistics.median(seconds):.2f} s")


if __name__ == "__main__":
    side_by_side(f"Base 1-10 by stress 0-10, pushed and not ({len(GRID)} questions)", GRID)
    side_by_side("10 + 10 dice, pushed on failure", [(10, 10, True)])
    one_step()
    refusal()
