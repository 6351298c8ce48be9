"""The TV, a player's page, the badges and the settings, in Chromium and in German."""

import pytest
from playwright.sync_api import expect

from tests.bench import station_in


@pytest.fixture
def station(tmp_path):
    with station_in(tmp_path / "data", language="de") as running:
        yield running


def test_a_player_rolls_in_german_and_the_answer_stays_the_same(page, referee):
    link = referee.get("/api/console/link", params={"id": "character/otto-lind"}).json()["url"]
    page.goto(f"/player#{link.partition('#')[2]}")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    page.get_by_role("button", name="Nerven 3").click()
    expect(page.locator("#asked")).to_contain_text("Otto: zieh 3 Perlen")
    page.get_by_role("button", name="Rot", exact=True).click()
    page.get_by_role("button", name="Antworten").click()
    expect(page.locator("#problem")).to_contain_text("3 Perlen erwartet, nicht 1.")
    page.get_by_label("Antwort eintippen").fill("red navy navy")
    page.get_by_role("button", name="Antworten").click()
    expect(page.locator(".headline")).to_have_text("Fehlschlag")
    assert referee.get("/api/state").json()["outcome"] == {"success": False}
    page.goto("/print")
    expect(page.locator(".badge").first).to_contain_text("diese Nummer tippen")


def test_the_tv_follows_a_file_that_is_chosen_in_the_settings(page, station):
    tv = page.context.new_page()
    tv.goto("/tv")
    expect(tv.locator("#stop")).to_have_text("Halten für Stopp")
    page.goto("/settings")

    def choose(words):
        text = f'msgid "Hold to stop"\nmsgstr "{words}"'.encode()
        file = {"name": "de.po", "mimeType": "text/plain", "buffer": text}
        page.get_by_label("A language's file").set_input_files(file)

    choose("Not{halt}")
    expect(page.locator("#words")).to_contain_text("de.po: Line 1: '{halt}' is not a placeholder")
    assert not (station.data / "languages").exists()
    choose("<b>Nothalt</b>")
    expect(tv.locator("#stop")).to_have_text("<b>Nothalt</b>")


def test_the_table_plays_in_german(page):
    page.goto("/")
    page.get_by_role("button", name="Otto").click()
    page.get_by_role("button", name="Nerven 3").click()
    expect(page.locator("#answer")).to_contain_text("Was hast du gezogen?")
    page.get_by_label("Antwort eintippen").fill("red navy navy")
    page.get_by_role("button", name="Antworten").click()
    expect(page.locator("#results .headline")).to_have_text("Fehlschlag")


def test_a_formula_asks_for_its_dice_in_german(referee):
    view = referee.post("/api/begin", json={"procedure": "dice.roll", "given": {"formula": "d6!"}})
    asked = view.json()["question"]
    assert asked["prompt"] == "Wirf 1d6"
    view = referee.post("/api/answer", json={"question": asked["id"], "text": "6"})
    assert view.json()["question"]["prompt"] == "Wirf noch 1d6"
