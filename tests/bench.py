"""Stations for tests: a controller with no threads on a clock that skips, or a whole one."""

from simulation.stations import LIBRARY, PIN, Clock, controller_in, until
from station.app.config import Config
from station.app.station import Station

__all__ = [
    "LIBRARY",
    "PIN",
    "Clock",
    "controller_in",
    "key_for",
    "pick",
    "press",
    "station_in",
    "until",
]


def press(controller, keys):
    """Press each character of `keys`, and return the view."""
    for key in keys:
        controller.press(key)
    return controller.view()


def key_for(view, label):
    """The key of the menu row whose label starts so."""
    rows = [row for row in view.page.rows if row.label.startswith(label)]
    return min(rows, key=lambda row: len(row.label)).key


def pick(controller, *labels):
    """Walk through menus by label, turning pages as a person would."""
    for label in labels:
        for _ in range(20):
            if any(row.label.startswith(label) for row in controller.view().page.rows):
                break
            controller.press("0")
        controller.press(key_for(controller.view(), label))
    return controller.view()


def station_in(folder, **config):
    """A whole station with its threads, to be used in a `with`."""
    return Station(Config.model_validate({"name": "medbay", "samples": True, **config}), folder)
