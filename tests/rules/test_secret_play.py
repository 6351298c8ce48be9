"""Secret orders and secret synthetics, as the room and the players' phones see them."""

import json
import random
import re
from dataclasses import asdict, replace

import pytest

from rules import BadInput
from rules.effects import Effect
from station.screens import paper
from tests.bench import controller_in, pick, press
from tests.rules.playing import any_answer
from tests.rules.test_stress import ABOUT_MEI, MEI, OTTO, ZOE
from tests.web.test_secrets import as_player

BATTLE = {"ship": "patience", "card": 3, "enemy": "heron", "enemy_card": 7}


def anonymous(public):
    """Text without the random ids of plays, which differ from one station to the next."""
    return re.sub(r"[0-9a-f]{12}", "ID", json.dumps(public, default=str))


def seen_in(controller):
    view = controller.view()
    return anonymous(asdict(view)), paper.draw(view, (250, 122)).tobytes()


def test_at_the_keys_the_room_sees_the_same_whichever_order_is_given(tmp_path):
    seen, revealed = [], []
    for key in "12":
        controller = controller_in(tmp_path / key)
        controller.clerk.begin("ships.engage", BATTLE, referee=True)
        press(controller, "#")
        pick(controller, "Turn 1: sensors orders")
        moments = []
        for each in f"{key}#{key}":
            controller.press(each)
            moments.append(seen_in(controller))
        seen.append(moments)
        revealed.append(press(controller, "#").roll.result.headline)
    assert seen[0] == seen[1]
    assert revealed == ["Both lock on", "Both go dark"]


def test_two_players_give_their_orders_on_their_own_links(station, referee, stranger):
    def own_page(player):
        return stranger.get("/api/player", headers=player).json()

    def answer(player, question, text):
        return stranger.post(
            "/api/answer", json={"question": question, "text": text}, headers=player
        )

    post = Effect("set", "ship/grey-heron", "sensors", OTTO)
    station.loop.post(
        lambda controller: controller.clerk.edit([post], "Otto changes sides")
    ).result()
    zoe, otto, mei = (as_player(referee, who) for who in (ZOE, OTTO, MEI))
    referee.post("/api/begin", json={"procedure": "ships.engage", "given": BATTLE})

    seen = []
    for order in ("go dark", "lock on"):
        (owed,) = own_page(otto)["owed"]
        assert stranger.post("/api/take", json={"owed": owed}, headers=mei).status_code == 403
        stranger.post("/api/take", json={"owed": owed}, headers=otto)
        first = own_page(zoe)["asked"]
        assert own_page(otto)["asked"] is None
        assert answer(otto, first, "lock").status_code == 403
        assert answer(zoe, first, order).status_code == 200
        seen.append(anonymous([stranger.get("/api/state").json(), own_page(otto)]))
        second = own_page(otto)["asked"]
        assert answer(zoe, second, "lock").status_code == 403
        if order == "go dark":
            referee.post("/api/abandon", json={"question": second})
    assert seen[0] == seen[1]

    assert answer(otto, second, "go dark").json()["result"]["headline"] == "Lock on v Go dark"
    (owed,) = own_page(zoe)["owed"]
    stranger.post("/api/take", json={"owed": owed}, headers=zoe)
    assert answer(otto, own_page(otto)["asked"], "counts 0 0 0").status_code == 200
    answer(zoe, own_page(zoe)["asked"], "counts 1 0 0")
    assert answer(zoe, own_page(zoe)["asked"], "stop").json()["result"]["headline"] == "Locked on"


def every_view(controller, mei):
    """Each view, chances and all, while Mei does and suffers everything once."""
    clerk, dice, views = controller.clerk, random.Random(1), []
    aboard = Effect("set", "ship/patience", "gunner", MEI)
    clerk.edit([aboard, *(Effect("set", MEI, *field) for field in mei.items())], "Casting")
    for name, given in [
        ("ships.shot", {"ship": "patience", "target": "heron", "gap": 8}),
        *ABOUT_MEI,
    ]:
        try:
            clerk.begin(name, given, referee=True)
        except BadInput as refusal:
            views.append(str(refusal))
        while True:
            view = controller.view()
            views.append(anonymous(asdict(replace(view, presses=0))))
            if not view.roll.question:
                break
            controller.answer(any_answer(view.roll.question.ask, dice), "keys")
    return views


@pytest.fixture
def unhurried(monkeypatch):
    """Odds that give up by the clock would differ between two runs, for no reason of the rules."""
    monkeypatch.setattr("rules.walk.Search.count_path", _count_to_a_limit)


def _count_to_a_limit(search):
    search.paths += 1
    if search.paths > 1500:
        raise BadInput("Too large")


def test_no_view_tells_a_secret_synthetic_from_a_human(tmp_path, unhurried):
    machine = {"strength": 8, "agility": 6, "wits": 8, "health": 8, "stress": 2}
    human = {"strength": 5, "agility": 5, "wits": 5, "health": 5, "stress": 2}
    human |= {"synthetic": None, "secret_synthetic": None}
    views = every_view(controller_in(tmp_path / "machine"), machine)
    assert views == every_view(controller_in(tmp_path / "human"), human)
    assert any("Push?" in view and "% to panic" in view for view in views)


def test_a_captains_order_reaches_the_page_of_that_post_and_no_other(referee, stranger):
    ida, zoe, otto = (as_player(referee, who) for who in ("character/ida-reyes", ZOE, OTTO))
    referee.post("/api/begin", json={"procedure": "ships.engage", "given": BATTLE})
    begin = {"procedure": "ships.command", "picks": {"post": "sensors"}}
    question = stranger.post("/api/begin", json=begin, headers=ida).json()["question"]["id"]
    stranger.post("/api/answer", json={"question": question, "text": "go dark"}, headers=ida)

    page = stranger.get("/api/player", headers=zoe).json()
    assert page["notices"] == [["Captain's order to the sensors post", "Go dark"]]
    assert "dark" not in stranger.get("/api/player", headers=otto).text
    assert "dark" not in stranger.get("/api/state").text
