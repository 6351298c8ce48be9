"""The owed rolls in a view."""

import random

from rules.effects import Effect
from station.play.owed import owed_rolls
from station.view.public_view import MOST_OWED
from tests.bench import controller_in, press

PEOPLE = [f"character/{name}" for name in ("zoe-marquez", "otto-lind", "ida-reyes")]


def owe(clerk, who, times=1, hidden=False):
    roll = {"name": who, "procedure": "beads.face_horror", "given": {"who": who}, "people": [who]}
    clerk.owe([roll] * times, "Test", hidden=hidden)


def test_a_view_holds_a_bounded_list_with_its_jobs_and_the_keys_reach_the_rest(tmp_path):
    controller = controller_in(tmp_path)
    owe(controller.clerk, PEOPLE[0], 80)
    controller.clerk.begin("beads.work", {"lead": "otto", "job": "patch"}, referee=True)
    view = press(controller, "*" + "0" * 10)
    assert (len(view.owed), view.more_owed) == (MOST_OWED, 81 - MOST_OWED)
    assert view.owed[0].label == view.page.rows[0].label == "Patch the hull: Otto Lind"


def test_the_list_that_is_kept_is_the_one_that_would_be_worked_out_afresh(tmp_path):
    clerk, chance = controller_in(tmp_path).clerk, random.Random(3)
    for _ in range(150):
        who, owed = chance.choice(PEOPLE), chance.choice([*clerk.owed(), None])
        match chance.randrange(7):
            case 0 | 1:
                owe(clerk, who, hidden=chance.random() < 0.3)
            case 2:
                clerk.edit([Effect("remove", who)], "Test")
            case 3:
                clerk.edit([Effect("create", who, value={"name": who})], "Test")
            case 4 if owed:
                clerk.edit([Effect("set", owed.id, "seconds", 20)], "Test")
            case 5 if owed:
                clerk.edit([Effect("remove", owed.id)], "Test")
            case _:
                clerk.clock.skip(3)
        assert clerk.owed() == owed_rolls(
            clerk.fold.sheets.owed, clerk.library, clerk.timers.served
        )
