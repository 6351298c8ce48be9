"""The roster page and what it prints, on a phone's screen, and the routes behind them."""

import io
import os
import re
import time
from fractions import Fraction
from itertools import pairwise

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader, mult

from rules.errors import BadInput
from rules.library import GameLibrary
from rules.odds import percent
from station.reports.odds_sheet import odds_tables
from tests.bench import LIBRARY, station_in
from tests.rosters.making import CLEAN, FILES, actor


@pytest.fixture
def station(tmp_path):
    with station_in(tmp_path, samples=False, workstation=True, menu=["beads"]) as running:
        yield running


def sheets(station):
    return station.loop.post(lambda controller: dict(controller.clerk.sheets)).result()


def choose(page, **files):
    upload = [
        {"name": name.replace("_", "."), "mimeType": "text/plain", "buffer": text.encode()}
        for name, text in files.items()
    ]
    page.set_input_files("#file", upload)


def click(page, name):
    page.get_by_role("button", name=name).click()


def test_from_a_file_to_badges_and_on_to_the_next_run(page, station):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/roster")
    expect(page.locator("#crew-count")).to_have_text("Nobody is aboard yet.")
    page.set_input_files("#file", FILES / "mistakes.csv")
    expect(page.locator(".problems li").first).to_contain_text("Row 3: Otto Lind: Body must be")
    expect(page.get_by_role("button", name="Import 1 character")).to_be_disabled()

    long_name = "<b>" + "W" * 70
    file = f"Rolle;Kraft;Geheimnis\n{long_name};3;The saboteur\nAda;4;\n"
    choose(page, crew_csv=file)
    page.get_by_label("Rolle").select_option("name")
    expect(page.get_by_text("2 new characters")).to_be_visible()
    page.get_by_label("Kraft").select_option("body")
    expect(page.locator("#preview .people li").first).to_contain_text(re.compile(r"<b>W.*Body\s3"))
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert "character/ada" not in sheets(station)
    click(page, "Import 2 characters")
    expect(page.locator("#imported")).to_have_text("Imported 2 new characters.")
    assert sheets(station)["character/ada"] == {"name": "Ada", "body": 4}
    choose(page, crew_csv=file)
    expect(page.get_by_text("2 characters: 2 unchanged")).to_be_visible()

    click(page, "Number the other 2")
    expect(page.locator("#crew-count")).to_contain_text("2 with a number")
    click(page, "Enrol 2 chips in turn")
    expect(page.locator("#enrol-name")).to_have_text("Ada")
    station.loop.post(lambda controller: controller.badge("04A1"))
    expect(page.locator("#enrol-name")).to_have_text(long_name)
    station.loop.post(lambda controller: controller.badge("04A1"))
    expect(page.locator("#enrol-problem")).to_have_text("That badge is Ada's. Use another.")
    station.loop.post(lambda controller: controller.badge("04B2"))
    expect(page.locator("#enrol")).to_be_hidden()

    click(page, "Start a new run")
    page.get_by_label("The run's name").fill("Sunday")
    click(page, "Start it")
    expect(page.locator("#runs li").first).to_contain_text("Run 2: Sunday")
    assert sheets(station)["character/ada"]["chip"] == "04A1"

    choose(page, ash_json=actor("Ash"), kane_json=actor("Kane"))
    expect(page.get_by_text("2 new characters")).to_be_visible()


def badge_pitch(sheet):
    """The millimetres from each column of badges to the next, and from each row."""
    places = []

    def note(text, page_matrix, text_matrix, *_):
        if re.fullmatch(r"\d{4}", text.replace(" ", "").strip()):
            places.append([point * 25.4 / 72 for point in mult(text_matrix, page_matrix)[4:]])

    sheet.extract_text(visitor_text=note)
    lines = (sorted({round(each, 1) for each in axis}) for axis in zip(*places, strict=True))
    return [[after - before for before, after in pairwise(each)] for each in lines]


def test_badges_fill_their_pages_and_give_nothing_away(page, referee):
    file = "Name,Badge,Wits,Agenda\n" + "".join(f"P{n},{n:04},7,Betray them\n" for n in range(20))
    referee.post("/api/roster/import", content=file).raise_for_status()
    page.goto("/print#badges")
    expect(page.locator(".badge")).to_have_count(20)
    expect(page.locator(".badge").first).to_have_text("P00000At a station, key this number, then #")
    for size in "A4", "Letter":
        first, _ = PdfReader(io.BytesIO(page.pdf(format=size))).pages
        across, down = badge_pitch(first)
        assert across == pytest.approx([85.6], abs=0.4)
        assert down == pytest.approx([54] * 4, abs=0.4)
    page.get_by_role("link", name="Odds sheet").click()
    expect(page.locator(".odds tbody tr").nth(3)).to_contain_text("347%")


def test_a_refused_import_changes_nothing_unless_bad_rows_are_left_out(referee, station):
    before, mistakes = sheets(station), (FILES / "mistakes.csv").read_bytes()
    for query, file in ("", mistakes), ("?columns=[", CLEAN), ("", bytes(10_000_001)):
        assert referee.post(f"/api/roster/import{query}", content=file).status_code == 422
    assert sheets(station) == before
    skipped = referee.post("/api/roster/import?skip_problems=true", content=mistakes)
    assert skipped.json()["summary"] == "1 new character"


def test_only_the_referee_sees_or_changes_the_roster(stranger):
    for path in "", "/runs", "/odds":
        assert stranger.get(f"/api/roster{path}").status_code == 401
    assert stranger.post("/api/roster/import?preview=true", content=CLEAN).status_code == 401


def test_the_printed_odds_are_the_rule_books_and_follow_the_organisers_bag(tmp_path):
    alone = [Fraction(each) for each in ("1", "4/5", "28/45", "7/15", "1/3", "2/9")]
    [table] = odds_tables(LIBRARY, "beads")
    assert [row[0] for row in table.cells[:6]] == [percent(p) for p in alone]
    assert table.cells[2][4] == percent(alone[2] + (1 - alone[2]) * alone[3] * alone[2])
    assert odds_tables(LIBRARY, "courage")[0].cells[5][3] == percent(Fraction(21, 36))
    assert odds_tables(LIBRARY, "stress")[0].cells[1][0] == percent(Fraction(11, 36))

    (tmp_path / "beads.yaml").write_text("bag: {red: 5, navy: 5}")
    assert odds_tables(GameLibrary(tmp_path), "beads")[0].cells[1][0] == "50%"
    table = "odds_sheet:\n  - {play: test, rows: {skil: [1]}, columns: {items: [0]}}"
    (tmp_path / "beads.yaml").write_text(table)
    with pytest.raises(BadInput, match=r"line 2.*Did you mean 'skill'"):
        odds_tables(GameLibrary(tmp_path), "beads")


def test_the_preview_says_what_players_will_see_and_that_its_file_has_changed(page, tmp_path):
    page.goto("/roster")
    (file := tmp_path / "crew.csv").write_bytes((FILES / "secret-numbers.csv").read_bytes())
    page.set_input_files("#file", file)
    expect(page.locator("#seen-by-players")).to_contain_text("Name, Body, Traitor, Infection stage")
    page.get_by_text("Columns: ").click()
    page.get_by_label("Traitor").select_option("note")
    expect(page.locator("#seen-by-players")).to_contain_text("Name, Body, Infection stage")

    file.write_text(CLEAN)
    os.utime(file, (0, time.time() + 5))
    click(page, "Import 3 characters")
    expect(page.get_by_text("crew.csv has been saved or moved since you chose it")).to_be_visible()
    page.set_input_files("#file", file)
    click(page, "Import 3 characters")
    expect(page.locator("#imported")).to_have_text("Imported 3 new characters.")


def test_a_doubt_must_be_answered_and_what_is_lost_comes_first(page, referee, station):
    referee.post("/api/roster/import", content=CLEAN).raise_for_status()
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/roster")
    choose(page, crew_csv=CLEAN.replace("Otto Lind", "Kofi"))
    expect(page.locator("#preview > :first-child")).to_contain_text("Otto Lind loses Badge 0107.")
    expect(page.get_by_role("button", name="Import 3 characters")).to_be_disabled()
    page.get_by_label("Yes: keep their progress").check()
    expect(page.get_by_text("Name from Otto Lind to Kofi")).to_be_visible()
    expect(page.locator("#losses")).to_have_count(0)
    click(page, "Import 3 characters")
    expect(page.locator("#imported")).to_contain_text("1 changed, 2 unchanged")
    assert sheets(station)["character/otto-lind"]["name"] == "Kofi"

    page.goto("/console#sheets/job%2Fsurgery")
    page.get_by_label("Skill").fill("Surgary")
    click(page, "Save")
    expect(page.get_by_text("Nobody has the skill 'Surgary'. Did you mean")).to_be_in_viewport()
    click(page, "Remove…")
    expect(page.get_by_text("The job Surgery is removed. This can be undone")).to_be_visible()
