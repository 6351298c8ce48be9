"""The manual's pictures of the e-ink display, a press at a time."""

import tempfile
from pathlib import Path

from PIL import Image

from rules.asks import ChanceAsk
from simulation import trays
from simulation.stations import Clock, controller_in
from station.keypad.correct_reading import CorrectReadingPage
from station.keypad.shortcuts import Shortcut
from station.keypad.workstation import Workstation
from station.runtime.controller import Controller
from station.screens import paper
from station.vision.sighting import Sighting
from tools.pictures.studio import side_by_side

SIZE = 400, 300


def _after(controller: Controller, keys: str) -> Image.Image:
    for key in keys:
        controller.press(key)
    return paper.draw(controller.view(), SIZE)


def _key_for(controller: Controller, label: str) -> str:
    return next(row.key for row in controller.view().page.rows if row.label == label)


def table_presses() -> Image.Image:
    menu = [Shortcut(play="stress.skill", quick=True), Shortcut(play="stress")]
    with tempfile.TemporaryDirectory() as data:
        table = controller_in(Path(data), menu=menu, name="table")
        return side_by_side([_after(table, keys) for keys in ("", "1", "7")])


def larp_keys() -> Image.Image:
    clock, menu = Clock(), [Shortcut(play="beads")]
    with tempfile.TemporaryDirectory() as data:
        medbay = controller_in(Path(data), clock, menu=menu, panel=Workstation)
        screens = [_after(medbay, ""), _after(medbay, "0107#")]
        screens += [_after(medbay, _key_for(medbay, "Patch the hull")), _after(medbay, "#")]
        clock.skip(601)
        medbay.tick()
        return side_by_side([*screens, _after(medbay, "#"), _after(medbay, "0#")], across=3)


def not_sure() -> Image.Image:
    with tempfile.TemporaryDirectory() as data:
        table = controller_in(Path(data), name="table")
        table.clerk.begin("dice.roll", {"formula": "5d6"}, referee=False)
        asked = table.view().roll.question
        assert asked is not None
        assert isinstance(asked.ask, ChanceAsk)
        sighting = Sighting(asked.ask, trays.pieces("w6 . w4 . w5? . w2 . w3"))
        table.panel.open(CorrectReadingPage(sighting, accept=lambda *_: None))
        return _after(table, "")


def ships_track() -> Image.Image:
    """A secret order, both orders, and the ships once they have moved."""
    ships = {"ship": "patience", "card": 3, "enemy": "heron", "enemy_card": 7}
    with tempfile.TemporaryDirectory() as data:
        table = controller_in(Path(data), name="table")
        table.clerk.begin("ships.engage", ships, referee=True)
        presses = "#1", "1#2#", "#11#110#2##13#4##10#2##11#1#"
        return side_by_side([_after(table, keys) for keys in presses])
