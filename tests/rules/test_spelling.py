"""Skills are shown as they were spelt, wherever the spelling came from, under unchanged keys."""

import pytest

from rules import BadInput
from tests.rules.playing import Scene, library_with
from tests.web.test_secrets import as_player

AINO = "samples: {character: {Aino: {body: 3, mettle: 3, %s: 2}}}\n"


@pytest.mark.parametrize(
    "text",
    [
        AINO % "Sähkötyöt" + "specialties: [sahkotyot]",
        AINO % "sahkotyot" + "specialties: [SÄHKÖTYÖT]",
        AINO % "sahkotyot" + "sheets: {job: {Fuse: {skill: sähkötyöt}}}",
        AINO % "sahkotyot" + "sheets: {card: {Pliers: {skill: Sähkötyöt, modifier: -1}}}",
    ],
)
def test_a_game_file_spells_a_skill(tmp_path, text):
    scene = Scene(library_with(tmp_path, beads=text))
    assert scene.sheets["character/aino"]["sahkotyot"] == 2
    said = scene.play("beads.check", lead="aino", skill="sahkotyot").lines
    assert said[0].startswith("Aino: Sähkötyöt 2")


def test_a_job_and_a_card_spell_their_own_skills(tmp_path):
    own = (
        "sheets: {job: {Radio: {skill: Łączność}}, card: {Pliers: {skill: Sähkötyöt, modifier: 1}}}"
    )
    scene = Scene(library_with(tmp_path, beads=AINO % "łacznosc" + own))
    assert (
        scene.play("beads.work", lead="aino", job="radio").lines[0].startswith("Aino: Łączność 2")
    )
    with pytest.raises(BadInput, match="Pliers is for Sähkötyöt, not Łączność"):
        scene.play("beads.work", lead="aino", job="radio", cards="pliers")


@pytest.mark.parametrize(
    "file",
    [
        "Name,Body,Łączność\nAino,3,2",
        "Name,BODY,ŁĄCZNOŚĆ\nAino,3,2",
        "Name,Body,Skills\nAino,3,Łączność 2",
    ],
)
def test_a_roster_and_the_console_spell_a_skill_on_every_page(referee, stranger, file):
    aino = "character/aino"
    referee.post("/api/roster/import", content=file).raise_for_status()
    referee.post("/api/console/sheet/edit", json={"id": aino, "fields": {"Sähkötyöt": 4}})
    referee.post("/api/console/sheet/edit", json={"id": aino, "fields": {"sahkotyot": 5}})
    form = referee.get("/api/console/sheet", params={"id": aino}).json()
    assert form["fields"] == {"name": "Aino", "body": 3, "łacznosc": 2, "sahkotyot": 5}
    assert {"Łączność", "Sähkötyöt"} <= {control["label"] for control in form["groups"][0][1]}
    details = stranger.get("/api/player", headers=as_player(referee, aino)).json()["details"]
    assert [label for _, label, _ in details] == ["Łączność", "Sähkötyöt"]
    crew = referee.get("/api/roster").json()["characters"]
    assert "Łączność\N{NO-BREAK SPACE}2" in "".join(each["stats_in_words"] for each in crew)
    log = referee.get("/api/console/log").text
    assert "Aino: Sähkötyöt set to 5" in log
    assert "spellings" not in log
