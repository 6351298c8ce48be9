"""python -m tools.bench.party: the console's party page, with 600 characters.

Each time is a whole request to a station's process, over loopback. The target is 100 ms.
"""

import random
import statistics
import time
from collections.abc import Callable
from contextlib import closing
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from rules.effects import Effect
from simulation.process import Running
from simulation.stations import controller_in

CHARACTERS = 600
OWING = 100
TIMES = 30
PARTY = "/api/console/party"
NUMBERS = ("body", "mettle", "surgery", "courage", "strength", "wits", "comtech", "stress")
IDS = [f"character/player-{number}" for number in range(CHARACTERS)]


def fill(data: Path) -> None:
    """Every character plays three games, and some are in a panic."""
    luck, clerk = random.Random(1), controller_in(data).clerk
    sheets = [
        {"name": f"Player {number}", "badge": f"{number + 1000}", "panicking": luck.choice([0, 9])}
        | {field: luck.randint(1, 5) for field in NUMBERS}
        for number in range(CHARACTERS)
    ]
    with closing(clerk.journal):
        clerk.edit(
            [Effect("create", id, value=s) for id, s in zip(IDS, sheets, strict=True)], "All"
        )


def report(label: str, request: Callable[[], httpx.Response]) -> None:
    seconds = []
    for _ in range(TIMES):
        began = time.perf_counter()
        request().raise_for_status()
        seconds.append(time.perf_counter() - began)
    median, worst = statistics.median(seconds), max(seconds)
    print(f"{label}: median {median * 1e3:.0f} ms, worst {worst * 1e3:.0f} ms")


def main() -> None:
    with TemporaryDirectory(dir="/var/tmp") as folder:
        fill(data := Path(folder, "data"))
        with Running(data) as station:
            web, steps, last = station.web, cycle((1, -1)), {"id": IDS[-1]}
            call = {"procedure": "beads.check", "given": {"skill": "body"}, "who": IDS[:OWING]}
            web.post("/api/console/call", json=call).raise_for_status()
            key = web.get("/api/console/link", params=last).json()["url"].partition("#")[2]
            player = {"Authorization": f"Player {key}"}
            nudge = last | {"field": "stress"}
            report("The party", lambda: web.get(PARTY))
            report("One game's", lambda: web.get(PARTY, params={"game": "stress"}))
            report("A search by name", lambda: web.get(PARTY, params={"find": "player 59"}))
            report("A search by mark", lambda: web.get(PARTY, params={"find": "panic"}))
            report("A character's rolls", lambda: web.get(f"{PARTY}/member", params=last))
            report("A tap", lambda: web.post(f"{PARTY}/nudge", json=nudge | {"step": next(steps)}))
            report("A sheet's form", lambda: web.get("/api/console/sheet", params=last))
            report("A player's page", lambda: web.get("/api/player", headers=player))


if __name__ == "__main__":
    main()
