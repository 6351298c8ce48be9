"""What the room, and each player, can learn and do."""

import re

import pytest

from station.screens import paper
from station.view.chances import chances_beside
from station.web.view_json import ViewJson
from tests.bench import station_in, until
from tests.conftest import serving

MEI, OTTO, ZOE = "character/mei-tanaka", "character/otto-lind", "character/zoe-marquez"
RANDOM_ID = re.compile(r"[0-9a-f]{12}")
COMTECH = {"procedure": "stress.skill", "given": {"who": MEI, "skill": "comtech"}}


def post(web, path, **body):
    return web.post(f"/api/{path}", json=body).raise_for_status().json()


def as_player(referee, character):
    url = referee.get("/api/console/link", params={"id": character}).json()["url"]
    return {"Authorization": f"Player {url.partition('#')[2]}"}


def chances_to_come(controller):
    """They are worked out beside the loop, and reach the view a moment after their question."""
    clerk, turn = controller.clerk, controller.clerk.public_turn
    return turn and chances_beside(turn.play, turn.progress.question, clerk.sheets_for(turn))


def all_that_is_public(station, web):
    """Lights, sounds, cues and Discord are drawn from the view, so it stands for them too."""
    if station.loop.post(chances_to_come).result():
        until(lambda: station.loop.view.chances)
    view = station.loop.view
    neighbour = web.get("/api/player", headers=as_player(web, ZOE)).text
    return (
        RANDOM_ID.sub("id", ViewJson.of(view).model_dump_json() + neighbour),
        [paper.draw(view, size).tobytes() for size in ((400, 300), (250, 122), (128, 64))],
        web.get("/led.png").content,
    )


def faces(question, stress_face):
    groups = [group["count"] for group in question["groups"]]
    if len(groups) == 1:
        return " ".join("4" * groups[0])
    return f"{' '.join('2' * groups[0])} | {' '.join(stress_face * groups[1])}"


def a_push_into_panic(folder, **sheet):
    with station_in(folder) as station, serving(station) as web:
        post(web, "console/sheet/edit", id=MEI, fields={"stress": 3, "wits": 4, **sheet})
        seen = []
        for _ in range(2):
            state = post(web, "begin", **COMTECH)
            stress_face = "2"
            while question := state["question"]:
                seen.append(all_that_is_public(station, web))
                if question["kind"] == "choice":
                    text, stress_face = "yes", "1"
                else:
                    text = faces(question, stress_face)
                state = post(web, "answer", question=question["id"], text=text)
            seen.append(all_that_is_public(station, web))
        return seen


def test_a_secret_synthetic_looks_like_a_human(tmp_path):
    human = a_push_into_panic(tmp_path / "human", synthetic=False, secret_synthetic=False)
    assert any("panic die" in view for view, *_ in human)
    assert a_push_into_panic(tmp_path / "secret") == human
    assert a_push_into_panic(tmp_path / "open", secret_synthetic=False) != human


def test_a_hidden_roll_leaves_no_trace_in_public(station, referee):
    published = []
    before = all_that_is_public(station, referee)
    station.loop.listeners.append(published.append)

    call = {"procedure": "courage.face", "given": {"trigger": "scream"}, "who": [OTTO]}
    post(referee, "console/call", **call, hidden=True)
    (owed,) = referee.get("/api/console/now").json()["owed"]
    assert all_that_is_public(station, referee) == before
    post(referee, "take", owed=owed["id"])
    while question := referee.get("/api/console/now").json()["screen"]["question"]:
        post(referee, "answer", question=question["id"], text=question["example"])

    assert referee.get("/api/console/now").json()["screen"]["result"]
    assert all_that_is_public(station, referee) == before
    assert published == []


def test_no_route_shows_a_secret_to_a_stranger_or_another_player(referee, stranger):
    post(referee, "begin", **COMTECH)
    paths = referee.get("/openapi.json").json()["paths"]
    readable = [p for p, methods in paths.items() if "get" in methods and p != "/api/events"]
    assert "specimen" in referee.get("/api/console/sheet", params={"id": MEI}).text
    for headers in ({}, as_player(referee, ZOE)):
        for path in readable:
            reply = stranger.get(path, params={"id": MEI}, headers=headers)
            assert not re.search("specimen|synthetic", reply.text, re.I), path
            assert reply.status_code == 401 or not path.startswith("/api/console"), path


def test_a_player_plays_their_own_character_from_the_sheet(referee, stranger):
    zoe, mei = as_player(referee, ZOE), as_player(referee, MEI)
    begin = {"procedure": "stress.skill", "picks": {"skill": "observation"}}
    question = stranger.post("/api/begin", json=begin, headers=zoe).json()["question"]
    assert [group["count"] for group in question["groups"]] == [6, 2]
    answer = {"question": question["id"], "text": question["example"]}
    assert stranger.post("/api/answer", json=answer, headers=mei).status_code == 403
    assert stranger.post("/api/answer", json=answer, headers=zoe).status_code == 200


@pytest.mark.parametrize(
    "body",
    [
        {"procedure": "beads.test", "given": {"skill": 0}},
        {"procedure": "beads.test"},
        {"procedure": "stress.skill", "picks": {"skill": "comtech", "modifier": 5}},
        {"procedure": "stress.skill", "picks": {"skill": "comtech", "who": MEI}},
        {"procedure": "stress.skill", "picks": {"skill": "comtech"}, "hidden": True},
        {"procedure": "stress.heal"},
    ],
)
def test_a_player_cannot_set_numbers_or_play_the_referee(referee, stranger, body):
    reply = stranger.post("/api/begin", json=body, headers=as_player(referee, ZOE))
    assert reply.status_code == 403
    assert stranger.get("/api/state").json()["question"] is None


def test_one_players_key_does_not_open_anothers_page(referee, stranger):
    key = as_player(referee, ZOE)["Authorization"].replace("zoe-marquez", "mei-tanaka")
    assert stranger.get("/api/player", headers={"Authorization": key}).status_code == 403
