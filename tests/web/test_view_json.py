"""The public view keeps every field that release 57d2bbc sent."""

from dataclasses import replace

import pytest

from rules.table import Picture
from station.play.owed import Owed
from station.view import booth, model
from station.web.view_json import ViewJson
from tests.bench import controller_in

ASK = "kind prompt groups sides kept colours bag tallies options low high secret_to"
OWED = "id label people seconds left paused hidden station"
RELEASED = {
    "": "station title question result outcome lines thrown picture answered page chances owed "
    "notice faults presses paused off booth",
    "question": f"id example {ASK}",
    "question.groups": "name count",
    "result": "id headline tone",
    "thrown": "kind sides groups",
    "picture": "places markers",
    "page": "kind title hint text rows slots spots qr countdown call",
    "page.rows": "key label detail current ticked",
    "page.slots": "label value current",
    "page.spots": "box label doubtful",
    "page.countdown": OWED,
    "chances": "option text",
    "owed": OWED,
    "faults": "part message",
    "booth": "showing title totals scene story throw buttons one_button resets_in",
    "booth.throw": ASK,
    "booth.buttons": "key label",
    "booth.totals": "plays finishes walk_offs plots",
    "booth.totals.plots": "scene axis throws bars",
    "booth.totals.plots.bars": "value seen expected",
}


@pytest.fixture(scope="module")
def sent(tmp_path_factory):
    """A view with something in every part, as JSON."""
    controller = controller_in(tmp_path_factory.mktemp("data"))
    controller.clerk.begin("beads.test", {"skill": 2}, referee=True)
    asked = controller.view().roll.question
    owed = Owed("owed/1", "Repair", (), 60, 30, False, False, "medbay")
    roll = model.RollView(
        question=asked,
        result=model.Result("1", "Success", "success", {"success": True}),
        thrown=model.Thrown("dice", 6, (("3",),)),
        picture=Picture(("near",), (("Otto", 0),)),
    )
    page = model.Page(
        rows=(model.Row("1", "Roll"),),
        slots=(model.Slot("Red"),),
        spots=(model.Spot((0, 0, 1, 1), "3"),),
        countdown=owed,
    )
    totals = booth.Totals(1, 1, 0, (booth.Plot("Door", "Sixes", 1, (booth.Bar(0, 1, 0.5),)),))
    stage = booth.Stage("play", "Door", totals, throw=asked.ask, buttons=(booth.Button("yes", ""),))
    view = replace(
        model.View("medbay", roll, page),
        chances=(model.Chance("", "62%"),),
        owed=(owed,),
        faults=(model.Fault("camera", "Unplugged"),),
        booth=stage,
    )
    return ViewJson.of(view).model_dump(mode="json")


@pytest.mark.parametrize(("path", "fields"), RELEASED.items(), ids=RELEASED)
def test_no_released_field_is_gone(sent, path, fields):
    part = sent
    for name in filter(None, path.split(".")):
        part = part[name][0] if isinstance(part[name], list) else part[name]
    assert set(fields.split()) <= set(part)


def test_the_outcome_stands_beside_the_result(sent):
    assert sent["outcome"] == {"success": True}
    assert "facts" not in sent["result"]
