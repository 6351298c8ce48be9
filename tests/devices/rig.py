"""A running station on a simulated Pi."""

from contextlib import contextmanager

from simulation.pi import SimulatedPi
from tests.bench import station_in

BACK_ENDS = "lgpio", "RPi.GPIO"
QUICK_KEYS = {"debounce_ms": 1}


@contextmanager
def rig(folder, before=lambda pi: None, **parts):
    """`before` may break something on the Pi before the station starts."""
    station = station_in(folder, **{"gpio": QUICK_KEYS, **parts})
    with SimulatedPi(station.config) as pi:
        before(pi)
        with station:
            yield pi, station


def in_loop(station, work):
    return station.loop.post(work).result()


def press(station, key):
    in_loop(station, lambda controller: controller.press(key))


def fault_of(station, part):
    return next((fault.message for fault in station.loop.view.faults if fault.part == part), None)
