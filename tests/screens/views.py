"""One view of every sort, reached by playing wherever that is possible."""

from dataclasses import replace

from rules.table import Picture
from station.view.model import Fault, Page, Slot, Spot
from tests.bench import Clock, controller_in, pick, press


def gallery(folder):
    clock = Clock()
    controller = controller_in(folder, clock)
    clerk, views = controller.clerk, {}

    def play(procedure, *answers, **given):
        if turn := clerk.public_turn:
            clerk.abandon(turn.question_id, referee=True)
        clerk.begin(procedure, given, referee=True)
        for text in answers:
            controller.answer(text, "serial")
        return controller.view()

    views["home"] = controller.view()
    views["game"] = pick(controller, "Stress")
    views["number"] = pick(controller, "Roll a pool")
    views["last-look"] = press(controller, "5#")
    views["draw"] = play("beads.test", skill=3, items=-1)
    views["refused"] = play("beads.test", "red red red", skill=3)
    views["success"] = play(
        "beads.test", "navy navy navy", "red navy", "navy navy", skill=2, assistant=3
    )
    views["failure"] = play("beads.test", "red navy", skill=2)
    play("stress.roll", base=6, stress=2)
    views["pool"] = press(controller, "1")
    play("stress.roll", "1 2 3 4 5 5 | 2 3", base=6, stress=2)
    views["push"] = press(controller, "1")
    views["pushed"] = play("stress.roll", "6 2 3 | 6 4", "yes", base=3, stress=2)
    views["stopped"] = press(controller, ["pause"])
    clerk.pause(False)
    views["panic"] = play("stress.roll", "6 2 | 4 3 2", "yes", "3 | 1 2 5 6", "6", base=2, stress=3)
    views["track"] = replace(
        views["push"],
        roll=replace(
            views["push"].roll,
            picture=Picture(tuple(f"{n:+}" for n in range(-4, 5)), (("Heron", 3), ("Marigold", 4))),
        ),
    )
    views["target"] = play(
        "dice.roll", formula="2d20kh1+5", target=15, who="otto", name="Longsword"
    )
    views["advantage"] = press(controller, "4#17#")
    views["every-die"] = play("dice.roll", "3 5 7 9 11 19", formula="d4+d6+d8+d10+d12+d20")
    views["hits"] = play("dice.roll", "7 2 10 6 8", formula="5d10>=7")
    views["fate"] = play("dice.roll", "+ 0 - + | 73", formula="4dF+d%")
    views["exploding"] = play("dice.roll", "6 2 1", formula="3d6!", target=12)
    views["many"] = play("dice.roll", "3 " * 30, formula="30d6")
    views["reaction"] = play("courage.face", "6 6", "no", "3", who="otto", trigger="scream")
    play("beads.work", lead="otto", job="patch-the-hull")
    clock.skip(200)
    views["job"] = controller.view()
    views["faulty"] = replace(
        press(controller, "*"),
        faults=(Fault("camera", "It has stopped answering. Check its cable."),),
    )
    spots = [
        Spot((x, y, x + 0.07, y + 0.11), face, face == "?")
        for x, y, face in [(0.2, 0.2, "6"), (0.4, 0.5, "?"), (0.5, 0.25, "2"), (0.3, 0.7, "1")]
    ]
    doubt = Page(
        "question",
        "Which face is this?",
        "Press its face   * Keys",
        ("It may be cocked.",),
        slots=(Slot("Die", "", True),),
        spots=tuple(spots),
    )
    views["doubt"] = replace(views["pool"], page=doubt)
    address = Page("menu", "Address", "* Back", ("10.42.0.1:8080",), qr="http://10.42.0.1:8080")
    views["address"] = replace(views["home"], page=address)
    slot = Slot("Badge number", "004", True)
    welcome = Page("menu", "Ready", "# OK", ("or key it",), slots=(slot,), call="Tap your badge")
    views["welcome"] = replace(views["home"], page=welcome)
    views["off"] = replace(views["home"], off=True)
    return views
