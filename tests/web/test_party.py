"""The party that the referee sees, and the same sheet on a player's phone, through their routes."""

import pytest

from rules.effects import Effect
from station.web.party import MOST_SHOWN
from tests.bench import station_in, until
from tests.camera.trays import jpeg
from tests.conftest import serving
from tests.web.test_game_files import save
from tests.web.test_secrets import MEI, OTTO, ZOE, as_player, post

HEIST = """system: dice
rolls:
  sneak:
    formula: 2d6 + @nerve
    rows: {6-: {label: Seen, add: {heat: 1}}, 7+: {label: Unseen}}
"""


def members(referee, **query):
    party = referee.get("/api/console/party", params=query).raise_for_status().json()
    return {member["id"]: member for member in party["members"]}


def meters(member):
    return {meter["field"]: meter["value"] for meter in member["meters"]}


def nudge(referee, id, field, step):
    return referee.post("/api/console/party/nudge", json={"id": id, "field": field, "step": step})


def form(referee, id):
    groups = referee.get("/api/console/sheet", params={"id": id}).json()["groups"]
    return {title: [control["name"] for control in controls] for title, controls in groups}


def test_the_party_shows_meters_marks_debts_and_whose_turn_it_is(referee, stranger):
    post(referee, "console/sheet/edit", id=OTTO, fields={"panicking": 9, "health": 0})
    post(referee, "console/call", procedure="beads.check", given={"skill": "body"}, who=[MEI])
    post(referee, "begin", procedure="stress.skill", given={"who": ZOE, "skill": "comtech"})
    party = members(referee, game="stress")
    assert meters(party[ZOE]) == {"stress": 2, "health": 3}
    assert party[OTTO]["marks"] == ["Panic 9", "Broken"]
    assert [id for id in party if party[id]["owes"]] == [MEI]
    assert [id for id in party if party[id]["asked"]] == [ZOE]
    assert stranger.get("/api/console/party", headers=as_player(referee, ZOE)).status_code == 401


def test_every_roll_that_is_ready_on_a_sheet_asks_for_its_dice(referee):
    rolls = referee.get("/api/console/party/member", params={"id": ZOE}).json()["rolls"]
    assert {"Surgery", "Piloting", "Air"} <= {roll["label"] for roll in rolls if roll["ready"]}
    for roll in (each for each in rolls if each["ready"]):
        given = {roll["actor"]: ZOE, **roll["picks"]}
        asked = post(referee, "begin", procedure=roll["procedure"], given=given)["question"]
        assert asked["kind"] in ("dice", "beads")
        post(referee, "abandon", question=asked["id"])


def test_a_meter_moves_by_one_within_its_ends_and_is_undone(referee):
    first = nudge(referee, ZOE, "stress", 1).json()
    assert first["words"] == "Zoë Márquez: Stress 2 → 3"
    nudge(referee, ZOE, "stress", 1)
    post(referee, "undo", record=first["record"])
    assert meters(members(referee)[ZOE])["stress"] == 3
    for refused in ((ZOE, "health", 1), (ZOE, "agenda", 1), ("job/surgery", "minutes", 1)):
        assert nudge(referee, *refused).status_code == 422
    assert "'gone' has no meter" in nudge(referee, "character/gone", "stress", 1).json()["error"]

    post(referee, "console/sheet/edit", id=ZOE, fields={"health": None})
    assert nudge(referee, ZOE, "health", -1).json()["words"] == "Zoë Márquez: Health 3 → 2"
    assert meters(members(referee)[ZOE])["health"] == 2


def test_a_crowd_is_searched_and_keeps_those_who_owe_in_sight(station, referee):
    crowd = [
        Effect("create", f"character/extra-{n}", value={"name": f"Extra {n}", "body": 3 + n % 9})
        for n in range(60)
    ]
    crowd.append(Effect("create", "character/søren-łuk", value={"name": "Søren Łuk"}))
    station.loop.post(lambda controller: controller.clerk.edit(crowd, "A crowd")).result()
    assert list(members(referee, find="soren luk")) == ["character/søren-łuk"]
    last = "character/extra-54"
    post(referee, "console/call", procedure="beads.check", given={"skill": "body"}, who=[last])
    assert len(party := members(referee)) == MOST_SHOWN
    assert last in party
    assert (
        list(members(referee, find="MARQUEZ zoe")) == list(members(referee, find="0042")) == [ZOE]
    )
    found = members(referee, find="out of action").values()
    assert {mark for member in found for mark in member["marks"]} == {"Out of action"}


def test_a_form_opens_with_the_fields_of_the_games_in_play(tmp_path):
    with station_in(tmp_path, samples=False) as station, serving(station) as referee:
        referee.post("/api/roster/import", content="Name,Body\nAino,3").raise_for_status()
        newcomer = post(referee, "console/sheet/add", kind="character", name="Bo")["id"]
        assert form(referee, newcomer) == {
            "": ["name", "badge", "note"],
            "Bead tests": ["body", "mettle"],
        }
        log = referee.get("/api/console/log").json()
        assert not [line for entry in log for line in entry["changes"] if "roster" in line.lower()]


def test_a_yaml_game_puts_its_fields_and_rolls_on_the_sheets(referee, stranger):
    save(referee, "heist", HEIST)
    until(lambda: form(referee, ZOE).get("Heist") == ["nerve", "heat"])
    post(referee, "console/sheet/edit", id=ZOE, fields={"nerve": 1})
    zoe = as_player(referee, ZOE)
    page = stranger.get("/api/player", headers=zoe).json()
    (sneak,) = (roll for roll in page["rolls"] if roll["label"] == "Sneak")
    assert ["Heist", "Nerve", "1"] in page["details"]
    begun = stranger.post("/api/begin", json={"procedure": sneak["procedure"]}, headers=zoe)
    post(referee, "answer", question=begun.json()["question"]["id"], text="2 3")
    assert meters(members(referee)[ZOE])["heat"] == 1


@pytest.mark.parametrize(("dice", "taken"), [("k6 k2 k3 k4 k5", True), ("k6 k2", False)])
def test_a_player_answers_their_own_throw_with_a_photograph(referee, stranger, dice, taken):
    def send(player):
        headers = as_player(referee, player)
        query = {"question": asked["id"]}
        return stranger.post("/api/answer/photo", params=query, content=jpeg(dice), headers=headers)

    asked = post(referee, "favourites/roll", who=ZOE, formula="5d6")["question"]
    assert send(OTTO).status_code == 403
    assert (send(ZOE).json()["doubt"] is None) == taken
    assert referee.get("/api/state").json()["working"]["total"] == (20 if taken else None)
