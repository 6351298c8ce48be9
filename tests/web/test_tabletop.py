"""The routes for a virtual tabletop, and what a pairing does not allow."""

import pytest

from rules.pieces import Group
from station.errors import NeedsReferee
from station.play import tabletop
from station.play.tabletop import TabletopPairings, TabletopRequests
from tests.bench import Clock, controller_in

FOUNDRY, OTHER = "https://foundry.example", "https://other.example"
D20 = [Group("d20", 1)]
ASK = {"id": "1", "dice": [{"sides": 20, "count": 1}]}


@pytest.fixture(autouse=True)
def replies_at_once(monkeypatch):
    monkeypatch.setattr("station.web.tabletop.LOOKS", 0)


@pytest.fixture
def paired(referee, stranger):
    key = referee.post("/api/console/tabletops/offer").json()["code"].partition("#")[2]
    headers = {"Authorization": f"Tabletop {key}", "Origin": FOUNDRY}
    assert stranger.post("/api/tabletop/ask", json=ASK, headers=headers).status_code == 403
    assert stranger.post("/api/tabletop/pair", headers=headers).json() == {"station": "medbay"}
    return headers


def test_a_pairing_allows_one_origin_and_only_these_routes(referee, stranger, paired):
    for path in ("/api/tabletop/pair", "/api/tabletop/ask"):
        preflight = stranger.options(path, headers={"Origin": FOUNDRY})
        assert preflight.headers["access-control-allow-origin"] == FOUNDRY
        for method in ("OPTIONS", "POST"):
            reply = stranger.request(method, path, json=ASK, headers={**paired, "Origin": OTHER})
            assert reply.status_code == 403
            assert "access-control-allow-origin" not in reply.headers
        wrong = {**paired, "Authorization": "Tabletop 00"}
        assert stranger.post(path, json=ASK, headers=wrong).status_code == 403

    for path, methods in referee.get("/openapi.json").json()["paths"].items():
        if "post" in methods and not path.startswith("/api/tabletop/"):
            assert stranger.post(path, json={}, headers=paired).status_code == 403, path
    for path in ("/api/sheets", "/api/console/tabletops"):
        assert stranger.get(path, headers=paired).status_code == 401
    assert "access-control-allow-origin" not in stranger.get("/api/state", headers=paired).headers

    referee.post("/api/console/tabletops/unpair", json={"origin": FOUNDRY})
    assert stranger.post("/api/tabletop/ask", json=ASK, headers=paired).status_code == 403


@pytest.mark.parametrize("dice", [[], [(1, 1)], [(6, 0)], [(6, 101)], [(6, 60), (8, 60)]], ids=str)
def test_dice_that_cannot_be_asked_for(stranger, paired, dice):
    body = {"id": "1", "dice": [{"sides": sides, "count": count} for sides, count in dice]}
    reply = stranger.post("/api/tabletop/ask", json=body, headers=paired)
    assert (reply.status_code, reply.headers["access-control-allow-origin"]) == (422, FOUNDRY)


def test_a_doubtful_reading_is_reported(station, stranger, paired, monkeypatch):
    from station.view.model import Page, Spot

    doubt = Page("question", spots=(Spot((0, 0, 1, 1), "7", doubtful=True),))
    monkeypatch.setattr("station.keypad.panel.Panel.show", lambda _: doubt)
    assert stranger.post("/api/tabletop/ask", json=ASK, headers=paired).json()["state"] == "unsure"


def test_the_stations_notices_are_passed_on_but_not_for_a_secret_roll(station, stranger, paired):
    def message(**body):
        return stranger.post("/api/tabletop/ask", json=ASK | body, headers=paired).json()["message"]

    assert message() == "Throw them now."
    station.loop.post(lambda controller: controller.notify("Clear the tray.")).result()
    assert message() == "Clear the tray."
    assert "in secret" in message(id="2", secret=True)


def answer(clerk, text):
    clerk.answer(clerk.public_turn.question_id, text, "keys")


def test_a_throw_serves_one_request_even_across_a_restart(tmp_path):
    clerk = controller_in(tmp_path).clerk
    requests = TabletopRequests(clerk)
    assert requests.ask("a", D20, "", False).state == "asking"
    assert requests.ask("b", D20, "", False).state == "busy"
    clerk.journal.close()

    clerk = controller_in(tmp_path).clerk
    requests = TabletopRequests(clerk)
    answer(clerk, "17")
    assert requests.ask("b", D20, "", False).state == "asking"
    answer(clerk, "4")
    assert [requests.ask(id, D20, "", False).faces for id in "aba"] == [((17,),), ((4,),), ((17,),)]
    clerk.undo(clerk.public_closing.record.id)
    assert requests.ask("b", D20, "", False).state == "called off"


def test_no_question_is_left_open_or_asked_in_a_pause(tmp_path):
    clock = Clock()
    clerk = controller_in(tmp_path, clock=clock).clerk
    requests = TabletopRequests(clerk)
    requests.withdraw("overtaken")
    assert requests.ask("overtaken", D20, "", False).state == "called off"
    requests.ask("closed tab", D20, "", False)
    clock.now += tabletop.SILENT_SECONDS + 1
    requests.tick()
    clerk.pause(True)
    assert {requests.ask("c", D20, "", secret).state for secret in (False, True)} == {"busy"}
    assert not clerk.turns


def test_an_unclaimed_code_ends_and_a_claimed_one_is_kept(tmp_path):
    clock = Clock()
    clerk = controller_in(tmp_path, clock=clock).clerk
    pairings = TabletopPairings(clerk)
    pairings.offer()
    pairings.check(claimed := pairings.offered, FOUNDRY, claiming=True)
    pairings.offer()
    late = pairings.offered
    clock.now += tabletop.OFFER_SECONDS
    with pytest.raises(NeedsReferee):
        pairings.check(late, OTHER, claiming=True)
    TabletopPairings(clerk).check(claimed, FOUNDRY, claiming=False)
