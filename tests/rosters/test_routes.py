"""People through the referee's routes: adding, removing and importing, and jobs never offered."""

import json

import pytest

from station.sharing import known_stations
from tests.cli.commands import dicestation

OTTO = "character/otto-lind"


def post(web, path, **body):
    return web.post(f"/api/console/{path}", json=body).raise_for_status().json()


def key_of(referee, id):
    return referee.get("/api/console/link", params={"id": id}).json()["url"].partition("#")[2]


def test_an_old_link_does_not_open_a_namesake(referee, stranger):
    old = key_of(referee, OTTO)
    told = referee.get("/api/console/sheet/removal", params={"id": OTTO}).json()
    assert told == post(referee, "sheet/remove", id=OTTO)
    assert told["losses"] == [
        "Otto Lind is removed, with their numbers, badge 0107 and link.",
        "Patience loses its engineer, Otto Lind.",
    ]
    new = key_of(referee, post(referee, "sheet/add", kind="character", name="Otto Lind")["id"])
    pages = [
        stranger.get("/api/player", headers={"Authorization": f"Player {k}"}) for k in (old, new)
    ]
    assert [page.is_success for page in pages] == [False, True]


@pytest.mark.parametrize("fields", [{"name": "ida REYES"}, {"badge": "04a1b2c3"}])
def test_an_edit_takes_neither_a_name_nor_a_chip_that_is_in_use(referee, fields):
    post(referee, "sheet/edit", id="character/ida-reyes", fields={"chip": "04:A1:B2:C3"})
    assert referee.post("/api/console/sheet/edit", json={"id": OTTO, "fields": fields}).is_error


def test_an_import_does_what_its_preview_said_or_nothing(referee):
    def send(file, **how):
        return referee.post("/api/roster/import", params=how, content=f"Name,Badge,Body\n{file}")

    send("Ash,7001,3")
    assert send("Kane,7001,4", preview=True).json()["losses"] == ["Ash loses Badge 7001."]
    same = json.dumps({2: True})
    seen = send("Kane,7001,4", preview=True, same=same).json()
    post(referee, "sheet/edit", id="character/ash", fields={"body": 5})
    assert send("Kane,7001,4", same=same, digest=seen["digest"]).status_code == 409
    seen = send("Kane,7001,4", preview=True, same=same).json()
    assert send("Kane,7001,4", same=same, digest=seen["digest"]).json() == seen


def test_a_job_that_nobody_can_be_offered_says_so_when_saved_opened_and_listed(referee):
    id = post(referee, "sheet/add", kind="job", name="Weld")["id"]
    saved = post(
        referee, "sheet/edit", id=id, fields={"skill": "Strucktures", "station": "med bay"}
    )
    assert saved["warnings"] == [
        "Nobody has the skill 'Strucktures'. Did you mean 'Structures'?",
        "No known station is called 'med bay'. Did you mean 'medbay'?",
    ]
    assert (
        referee.get("/api/console/sheet", params={"id": id}).json()["warnings"] == saved["warnings"]
    )
    assert referee.get("/api/console/sheets").json()["job"][-1][2] == " ".join(saved["warnings"])
    post(referee, "sheet/edit", id=id, fields={"out_of_service": True})
    assert referee.get("/api/console/sheets").json()["job"][-1][2] == "out of service"


def test_a_station_that_is_off_is_known_to_jobs_until_it_is_retired(station, referee):
    station.loop.post(lambda c: known_stations.learn(c.clerk.journal, [], ["forge"])).result()
    id = post(referee, "sheet/add", kind="job", name="Weld")["id"]
    job = {"id": id, "fields": {"skill": "Structures", "station": "forge"}}
    assert post(referee, "sheet/edit", **job)["warnings"] == []
    referee.post("/api/event/retire", json={"name": "forge"}).raise_for_status()
    assert post(referee, "sheet/edit", **job)["warnings"] == ["No known station is called 'forge'."]


def test_importing_and_checking_name_a_misspelt_skill_or_station(tmp_path):
    (tmp_path / "games").mkdir()
    jobs = "A: {skill: Enginering, station: medbay}, B: {skill: Body, station: med bay}"
    (tmp_path / "games/beads.yaml").write_text(f"sheets: {{job: {{{jobs}}}}}")
    (tmp_path / "crew.csv").write_text("Name,Engineering\nAsh,3")
    misspelt = "A: Nobody has the skill 'Enginering'. Did you mean 'Engineering'?"
    assert misspelt in dicestation(f"roster {tmp_path}/crew.csv --data {tmp_path}").out
    checked = dicestation(f"check {tmp_path}/games").out
    assert misspelt in checked and "'med bay'. Did you mean 'medbay'?" in checked
