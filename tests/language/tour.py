"""The screens that players and visitors meet, as views."""

from contextlib import suppress

from rules.effects import Effect
from rules.errors import BadInput
from station.keypad.correct_reading import CorrectReadingPage
from station.keypad.shortcuts import Shortcut
from station.keypad.workstation import Workstation
from station.vision.reading import Piece
from station.vision.sighting import Sighting
from tests.bench import controller_in, pick
from tests.booth.stand import BEADS, COURAGE, STRESS, Stand

ZOE, OTTO, IDA = "0042#", "0107#", "0311#"
WALKS = [
    ["9999#", "4"],
    [ZOE, ["Test a skill"], ["Body"], ["Assistant"], OTTO, "#", "9", "0#", "1#", "1#", "#"],
    [ZOE, ["Face a horror"], "#", "1#", "#", "1#", "#"],
    [ZOE, ["Duel"], OTTO, "#", "0#", "0#", "#", ZOE, "0#", "1#", "#"],
    [IDA, ["Take harm"], ["Body"], "#", "#", IDA, ["Test a skill"], ["Mettle"], "#", "*", "1"],
    [ZOE, ["Courage check"], ["Scream"], "#", "66#", "2#", "6#", "#"],
    [ZOE, ["Frozen"], "#", "11#", "#"],
    [OTTO, ["Patch the hull"], ["Item cards"], "1#", "#", OTTO, "1", OTTO, "2", "*", "1"],
    ["#", ["Bead tests"], ["Count a bag"], "3#", "7#", "#", "#"],
]


def workstation(folder):
    menu = [Shortcut(play="beads"), Shortcut(play="courage")]
    controller = controller_in(folder, menu=menu, panel=Workstation)
    story = {"description": "Otto Lind", "success_opens": ["job/surgery"]}
    controller.clerk.edit([Effect("create", "job/patch-the-hull", value=story)], "Test")
    for walk in WALKS:
        controller.panel.go_home()
        for step in walk:
            if isinstance(step, list):
                yield pick(controller, *step)
                continue
            for key in step:
                controller.press(key)
                if key in "#*" or controller.view().notice or len(step) == 1:
                    yield controller.view()
    controller.clerk.clock.skip(600)
    controller.tick()
    for key in "#", "0", "#", "pause", "1":
        yield controller.view()
        controller.press(key)
    yield controller.view()


def booth(folder):
    stand = Stand(folder, camera=False)
    plays = {BEADS: ["red navy navy"], COURAGE: ["6 6", "no", "6"]}
    plays[STRESS] = ["6 2 3 | 2 2", "yes", "2 2 | 1 2 2", "6"]
    for scene, answers in plays.items():
        yield stand.start(scene)
        with suppress(BadInput):
            yield stand.press("no")
        for answer in answers:
            yield stand.throw(answer)
        stand.wait(11)
        yield stand.view
    for scene, pieces in (BEADS, ["red", "navy"]), (COURAGE, ["white"] * 3):
        ask = stand.start(scene).roll.question.ask
        seen = tuple(Piece((0.1, 0.1, 0.2, 0.2), colour, 3) for colour in pieces)
        stand.controller.panel.open(CorrectReadingPage(Sighting(ask, seen), print))
        yield stand.view
        stand.wait(31)
    yield stand.press("pause")
