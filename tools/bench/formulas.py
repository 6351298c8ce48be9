"""How fast are a formula's exact odds?  python -m tools.bench.formulas

Each timing is processor time in a fresh interpreter, after imports, from the text of the formula
to the chance of every total.
"""

import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from importlib import import_module
from multiprocessing import get_context
from time import process_time

from rules.errors import TooLarge
from rules.library import GameLibrary
from rules.odds import odds

RUNS = 5
TARGET_MS = 50
USUAL = ("4d6dl1", "8d6+2d8", "10d10>=7")
TOO_LARGE = ("100d100kh50", "d1000!")


def milliseconds(formula: str) -> float:
    import_module("rules.formula.odds")
    roll = GameLibrary().procedure("dice.roll")
    began = process_time()
    with suppress(*[TooLarge] * (formula in TOO_LARGE)):
        odds(roll.begin({"formula": formula}, {}), {})
    return 1000 * (process_time() - began)


if __name__ == "__main__":
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        for formula in USUAL + TOO_LARGE:
            taken = statistics.median(fresh.map(milliseconds, [formula] * RUNS))
            print(f"{formula}{', given up' * (formula in TOO_LARGE)}: {taken:.1f} ms")
            if formula in USUAL and taken >= TARGET_MS:
                sys.exit(f"That is not under {TARGET_MS} ms.")
