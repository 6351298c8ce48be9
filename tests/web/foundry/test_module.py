"""The module, unpacked from the station's ZIP, in a stand-in for Foundry at another origin."""

import io
import shutil
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.bench import until

PROMPT = ".dice-station-prompt"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def unpaired(browser, referee, stranger, tmp_path):
    site = shutil.copytree(Path(__file__).parent, tmp_path / "site")
    archive = stranger.get(stranger.get("/foundry/module.json").json()["download"])
    zipfile.ZipFile(io.BytesIO(archive.content)).extractall(site / "module")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        tab, errors = browser.new_page(), []
        tab.on("pageerror", errors.append)
        tab.goto(f"http://127.0.0.1:{server.server_port}/")
        tab.evaluate("started")
        yield tab
        tab.close()
        server.shutdown()
    assert not errors


@pytest.fixture
def foundry(unpaired, referee):
    paste(unpaired, referee.post("/api/console/tabletops/offer").json()["code"])
    return unpaired


def paste(tab, code):
    tab.evaluate("code => game.settings.set('dice-station', 'code', code)", code)


def question(referee):
    return referee.get("/api/state").json()["question"]


def throw(referee, text):
    """Answer the next question, and return the sizes of its groups."""
    asked = until(lambda: question(referee))
    referee.post("/api/answer", json={"question": asked["id"], "text": text}).raise_for_status()
    return [group["count"] for group in asked["groups"]]


def results(tab):
    return tab.evaluate("Promise.all(rolls.splice(0))")


def test_pairing_from_the_console(page, unpaired):
    paste(unpaired, "1234")
    assert "whole pairing code" in unpaired.evaluate("notices.pop()")
    page.goto("/console#more")
    page.get_by_role("button", name="Pair with Foundry").click()
    paste(unpaired, f" {page.get_by_label('pairing code').input_value()} ")
    assert unpaired.evaluate("notices.pop()").startswith("info: Paired with medbay")
    page.get_by_role("button", name="Unpair").click()
    expect(page.get_by_text("Paired with")).to_have_count(0)

    unpaired.evaluate("roll('1d20')")
    expect(unpaired.locator(PROMPT)).to_contain_text("not answering, or this code has ended")
    unpaired.get_by_label("1d20").fill("17")
    unpaired.keyboard.press("Enter")
    assert results(unpaired) == [[[17]]]

    paste(unpaired, "")
    unpaired.evaluate("roll('1d20')")
    assert results(unpaired) == [[[1]]]
    assert unpaired.evaluate("notices") == ["info: Foundry rolls your dice again."]


def test_real_dice_with_rerolls_explosions_and_rolls_that_queue(foundry, referee):
    foundry.evaluate("roll('2d6x + 1d8r1')")
    assert throw(referee, "6 2 | 1") == [2, 1]
    assert [throw(referee, face) for face in "635"] == [[1]] * 3
    assert results(foundry) == [[[6, 2, 6, 3], [1, 5]]]

    foundry.evaluate("roll('1d20'), roll('1d20'), roll('1d100')")
    for text in ("20", "3", "00 0"):
        throw(referee, text)
    assert results(foundry) == [[[20]], [[3]], [[100]]]
    assert foundry.evaluate("[madeUp, notices.length]") == [0, 1]
    expect(foundry.locator(PROMPT)).to_have_count(0)


def test_the_player_types_cancels_or_lets_foundry_roll(foundry, referee):
    foundry.evaluate("roll('2d10')")
    asked = until(lambda: question(referee))
    referee.post("/api/abandon", json={"question": asked["id"]})
    expect(foundry.locator(PROMPT)).to_contain_text("called off")
    for text in ("", "4", "4 11", "4 x", "4 2.5", "4 5 6"):
        foundry.get_by_label("2d10").fill(text)
        foundry.keyboard.press("Enter")
        foundry.keyboard.press("Escape")
        assert foundry.locator(PROMPT).is_visible(), text
    foundry.get_by_label("2d10").fill("4, 0")
    foundry.keyboard.press("Enter")
    assert results(foundry) == [[[4, 10]]]

    for button, result in ("Cancel the roll", "The roll was cancelled."), ("Let Foundry", [[1]]):
        assert foundry.evaluate("madeUp") == 0
        foundry.evaluate("roll('1d6')")
        until(lambda: question(referee))
        foundry.get_by_role("button", name=button).click()
        assert results(foundry) == [result]
        until(lambda: not question(referee))
    foundry.wait_for_function("notices.at(-1).startsWith('warn: Foundry rolled')")


def test_blind_rolls_and_fate_dice(foundry, referee):
    before = referee.get("/api/state").json()
    foundry.evaluate("game.settings.set('core', 'rollMode', 'blindroll'), roll('1d20')")
    screen = until(lambda: referee.get("/api/console/now").json()["screen"]["question"])
    referee.post("/api/answer", json={"question": screen["id"], "text": "13"})
    assert results(foundry) == [[[13]]]
    assert referee.get("/api/state").json() == before

    foundry.evaluate("roll('1d20r1', {}, { allowInteractive: false }), roll('2dF')")
    assert results(foundry) == [[[1, 1]], [[1, 1]]]
    foundry.wait_for_function("notices.length > 1")
    (notice,) = foundry.evaluate("notices.slice(1)")
    assert all(words in notice for words in ("Foundry rolled", "d20", "dF"))
