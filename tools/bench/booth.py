"""How quickly a booth answers late in a long day: `python -m tools.bench.booth [VISITORS]`."""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from rules.library import GameLibrary
from station.booth.controller import BoothController
from station.booth.settings import BoothSettings
from station.play.clerk import Clerk
from station.play.pin import PinGuard
from station.store.journal import Journal


def timed(work: Callable[[], object]) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)


def main(visitors: int) -> None:
    now, library = 0.0, GameLibrary()

    def power_on() -> BoothController:
        clerk = Clerk(Journal(Path(folder), "booth"), library, clock=lambda: now)
        booth = BoothController(clerk, PinGuard("0000", lambda: now), BoothSettings())
        booth.defer = lambda work, then: None  # Odds come later, from another thread.
        booth.view()
        return booth

    def act() -> None:
        asked = controller.view().roll.question
        if asked and asked.ask.kind != "choice":
            controller.answer(asked.ask.example, "camera")
        else:
            controller.press("no" if asked else "yes")
        controller.view()

    with tempfile.TemporaryDirectory() as folder:
        controller, times = power_on(), []
        while controller.clerk.journal.last_position() < visitors:
            now += 1
            times.append(timed(act))
        controller.clerk.journal.close()
        restart = timed(power_on)
    walls, cpus = zip(*times[-len(times) // 10 :], strict=True)
    print(f"Input to view, last tenth of {visitors} visitors (ms):", end=" ")
    print(f"median {median(walls):.1f} wall, {median(cpus):.1f} CPU; worst {max(cpus):.1f} CPU")
    print(f"Journal opened to first view (ms): {restart[0]:.0f} wall, {restart[1]:.0f} CPU")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500)
