import httpx
import pytest

from rules.errors import BadInput
from station.play.favourites import MOST_FAVOURITES, all_favourites, save_favourite
from station.play.runs import begin_run
from station.store.checking import as_row, checked
from tests.bench import controller_in

OTTO = "character/otto-lind"
API = "/api/favourites"


@pytest.fixture
def otto(referee):
    key = referee.get("/api/console/link", params={"id": OTTO}).json()["url"].partition("#")[2]
    headers = {"Authorization": f"Player {key}"}
    with httpx.Client(base_url=referee.base_url, headers=headers, trust_env=False) as client:
        yield client


def names(reply):
    return [each["name"] for each in reply.json()["favourites"]]


def throw(client, text, **body):
    view = client.post(f"{API}/roll", json=body).json()
    reply = client.post("/api/answer", json={"question": view["question"]["id"], "text": text})
    assert reply.status_code == 200
    return reply.json()


def test_a_player_keeps_and_rolls_their_own_and_may_only_roll_the_tables(referee, otto, stranger):
    referee.post(f"{API}/save", json={"name": "Fireball", "formula": "8d6"})
    referee.post(f"{API}/save", json={"name": "Bow", "formula": "d8", "who": "zoe"})
    saved = otto.post(f"{API}/save", json={"name": "Longsword", "formula": "d20+5", "target": 15})
    assert names(saved) == ["Longsword", "Fireball"]
    assert names(referee.get(API)) == ["Fireball", "Bow", "Longsword"]
    view = throw(otto, "12", id=saved.json()["favourites"][0]["id"])
    assert (view["title"], view["result"]["headline"]) == ("Otto: Longsword", "17: success")
    assert otto.post(f"{API}/remove", json={"id": "Fireball"}).status_code == 403
    assert otto.post(f"{API}/roll", json={"id": "Bow"}).status_code == 422
    assert otto.post(f"{API}/roll", json={"formula": "d6", "hidden": True}).status_code == 403
    assert otto.get(API, params={"who": "zoe"}).status_code == 403
    assert stranger.get(API).status_code == 401
    assert "▸" in otto.post(f"{API}/save", json={"name": "Oops", "formula": "2d6+"}).json()["error"]
    assert names(otto.post(f"{API}/remove", json={"id": "Longsword"})) == ["Fireball"]


def test_a_secret_or_undone_roll_is_never_a_recent_one(referee, otto):
    throw(otto, "3", formula="d4")
    throw(referee, "3", formula="d6", target=4)
    throw(referee, "3", formula="d8")
    referee.post("/api/undo", json={})
    referee.post(f"{API}/roll", json={"formula": "7", "hidden": True, "who": OTTO})
    assert referee.get(API).json()["recent"] == [
        {"formula": "d6", "target": 4},
        {"formula": "d4", "target": None},
    ]
    assert [each["formula"] for each in otto.get(API).json()["recent"]] == ["d4"]


def test_favourites_are_limited_shared_undone_and_carried_into_a_new_run(tmp_path):
    clerk = controller_in(tmp_path).clerk
    for number in range(MOST_FAVOURITES):
        save_favourite(clerk, OTTO, f"Spell {number}", "d6", 4)
    with pytest.raises(BadInput, match="room for 40"):
        save_favourite(clerk, OTTO, "One more", "d6")
    before = all_favourites(clerk.sheets)
    save_favourite(clerk, OTTO, "SPELL 0", "d8")
    assert (all_favourites(clerk.sheets)[0].formula, all_favourites(clerk.sheets)[0].target) == (
        "d8",
        None,
    )
    (record,) = clerk.journal.newest_first(1)
    assert checked(as_row(record)).effects == record.effects
    clerk.undo(record.id)
    begin_run(clerk)
    assert all_favourites(clerk.sheets) == before
