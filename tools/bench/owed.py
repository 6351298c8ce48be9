"""What a key press costs with 60 rolls owed, and with 600: `python -m tools.bench.owed`.

A press is timed until its view is made, and then as the JSON that pages are sent.
"""

import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from rules.effects import Effect
from simulation.stations import controller_in
from station.keypad.panel import Panel
from station.keypad.workstation import Workstation
from station.runtime.controller import Controller
from station.web.view_json import ViewJson

FEW, MANY = 60, 600
ROUNDS = 200
PRESSES = {
    Panel: {"Take a roll": "1", "Key its draw": "0", "Store the result": "#", "Leave it": "#"},
    Workstation: {"Key a badge's number": "1", "Delete it": "*"},
}


def crewed(folder: Path, panel: type[Panel]) -> Controller:
    """Each of 600 characters is aboard, however many of them owe a roll."""
    controller = controller_in(folder, panel=panel)
    controller.defer = lambda work, then: None  # Odds come later, from another thread.
    people = {
        f"character/player-{n}": {"name": f"Player {n}", "body": 2, "mettle": 2}
        for n in range(MANY)
    }
    controller.clerk.edit([Effect("create", id, value=v) for id, v in people.items()], "Roster")
    return controller


def top_up(controller: Controller, count: int) -> None:
    people = [f"character/player-{n}" for n in range(len(controller.clerk.owed()), count)]
    test = {"name": "Mettle test", "procedure": "beads.face_horror"}
    if rolls := [{**test, "given": {"who": id, "horror": 1}, "people": [id]} for id in people]:
        controller.clerk.owe(rolls, "A scare", hidden=False)
    controller.view()


def main() -> None:
    times: dict[tuple[str, int], list[tuple[float, float]]] = defaultdict(list)
    sizes: dict[int, int] = defaultdict(int)
    for panel, presses in PRESSES.items():
        with tempfile.TemporaryDirectory() as folder:
            boxes = {n: crewed(Path(folder, str(n)), panel) for n in (FEW, MANY)}
            for count, controller in [*boxes.items()] * ROUNDS:
                top_up(controller, count)
                for what, key in presses.items():
                    began = time.process_time()
                    controller.press(key)
                    view = controller.view()
                    made = time.process_time()
                    sent = ViewJson.of(view).model_dump_json()
                    assert not view.notice, view.notice
                    times[what, count].append((made - began, time.process_time() - began))
                    sizes[count] = max(sizes[count], len(sent))
            for controller in boxes.values():
                controller.clerk.journal.close()
    print(f"Median CPU of a press (ms), with {FEW} rolls owed and with {MANY}:")
    for what in dict.fromkeys(what for what, _ in times):
        figures = []
        for stage, name in enumerate(("to the view", "to its JSON")):
            few, many = (1000 * median(t[stage] for t in times[what, n]) for n in (FEW, MANY))
            figures.append(f"{name} {few:.3f}, {many:.3f} ({many / few:.1f} times)")
        print(f"  {what}: {'; '.join(figures)}")
    print(f"Largest view (KB): {sizes[FEW] / 1000:.1f}, {sizes[MANY] / 1000:.1f}")


if __name__ == "__main__":
    main()
