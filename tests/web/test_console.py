"""The referee's console and a player's own page, in Chromium at the size of a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.bench import PIN

PHONE = {"width": 375, "height": 720}
ZOE = "character/zoe-marquez"


@pytest.fixture
def phone(page):
    page.set_viewport_size(PHONE)
    page.goto("/console")
    return page


def tab(phone, name):
    phone.get_by_role("navigation").get_by_role("link", name=name).click()
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    return phone.get_by_role("region", name=name)


def button(holder, name):
    return holder.get_by_role("button", name=name, exact=True)


def open_form(phone, game, title):
    play = tab(phone, "Rolls")
    group = play.locator("details", has=phone.get_by_text(game, exact=True))
    if group.get_attribute("open") is None:
        group.locator("summary").click()
    group.get_by_role("link", name=title, exact=True).click()
    expect(play.get_by_role("heading", name=title)).to_be_visible()
    return play


def type_answer(holder, text):
    holder.get_by_label("Type the answer").fill(text)
    button(holder, "Answer").click()


def confirm(phone, title, **fields):
    dialog = phone.get_by_role("dialog")
    for label, value in fields.items():
        dialog.get_by_label(label).fill(value)
    button(dialog, title).click()
    expect(dialog).to_be_hidden()


def sheet(referee, id):
    return referee.get("/api/console/sheet", params={"id": id}).json()["fields"]


def test_a_scare_is_set_once_and_called_for_from_a_group(phone):
    phone.context.clear_cookies()
    phone.reload()
    phone.get_by_label("Referee's PIN").fill("0")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("Wrong PIN.")).to_be_in_viewport()
    phone.keyboard.type(PIN)
    phone.keyboard.press("Enter")

    form = open_form(phone, "Courage checks", "Courage check")
    for name in ("Zoë Márquez", "Otto Lind"):
        form.get_by_label(name).check()
    form.get_by_role("combobox").first.select_option(index=1)
    button(form, "Call for it from 2").click()

    owed = phone.locator("#owed")
    button(owed.get_by_role("group", name="Otto Lind"), "Roll now").click()
    table = phone.locator("#table")
    for _ in range(2):
        button(table, "1").click()
    button(table, "Answer").click()
    expect(table.locator(".headline")).to_have_class("headline success")
    expect(owed.get_by_role("group")).to_have_count(1)
    expect(owed).to_contain_text("Zoë Márquez")


def test_the_party_is_changed_and_rolled_for_by_tapping(phone):
    zoe, table = phone.get_by_role("article", name="Zoë Márquez"), phone.locator("#table")
    button(zoe, "Stress up").dblclick()
    expect(zoe).to_contain_text("Stress 4")
    button(phone.locator("#nudged"), "Undo").click()
    expect(zoe).to_contain_text("Stress 3")

    zoe.get_by_role("button", name="Zoë").click()
    button(phone, "Observation 2").click()
    expect(table.get_by_text("throw 6 base + 3 stress")).to_be_in_viewport()
    expect(zoe).to_contain_text("Their turn")
    button(table, "Call it off").click()

    rolls = phone.get_by_role("group", name="Roll for Zoë Márquez")
    rolls.get_by_text("Any dice").click()
    rolls.get_by_label("Formula").fill("2d6+)")
    expect(rolls.locator("mark")).to_be_visible()
    for key in ("Clear", "d8", "d8", "+1", "Roll"):
        button(rolls, key).click()
    for key in ("7", "3", "Answer"):
        button(table, key).click()
    expect(table.locator(".totals .marked")).to_have_text("11")
    expect(rolls.get_by_role("group", name="Recent")).to_contain_text("2d8+1")


def roll(referee, procedure, given, *answers, hidden=False):
    referee.post("/api/begin", json={"procedure": procedure, "given": given, "hidden": hidden})
    for text in answers:
        asked = referee.get("/api/console/now").json()["screen" if hidden else "table"]["question"]
        referee.post("/api/answer", json={"question": asked["id"], "text": text}).raise_for_status()


def test_a_correction_and_an_undo_stay_in_the_log_and_are_taken_back(phone, referee):
    roll(referee, "beads.test", {"skill": 2}, "navy red")
    log, table = tab(phone, "Log"), phone.locator("#table .headline")
    log.get_by_text("Failure").click()
    expect(log.locator(".answer .question")).to_contain_text("draw 2", ignore_case=True)
    button(log, "Correct…").click()
    confirm(phone, "Correct", **{"What it really was": "navy navy", "Reason": "Red light"})
    expect(table).to_have_text("Success")
    expect(log.locator(".what")).to_have_text(["Success", "Failure"])

    log.get_by_text("Success", exact=True).click()
    button(log, "Take back the correction…").click()
    confirm(phone, "Take back", Reason="It was red")
    expect(log.locator(".undone .what")).to_have_text(["Success"])

    button(log, "Undo…").click()
    confirm(phone, "Undo", Reason="Wrong player")
    expect(log).to_contain_text("Why it was undone: Wrong player")
    button(log, "Put back…").click()
    confirm(phone, "Put back", Reason="Right player")
    expect(log.locator(".undone .what")).to_have_text(["Undo", "Success"])


def test_an_undo_shows_what_it_takes_away_and_again_if_play_moves_on(phone, referee):
    pushed = "2 2 2 2 2 2 | 2 2", "yes", "2 2 2 2 2 2 | 2 2 2"
    roll(referee, "stress.skill", {"who": ZOE, "skill": "observation"}, *pushed)
    button(phone.locator("#table"), "Undo…").click()
    dialog = phone.get_by_role("dialog")
    expect(dialog).to_contain_text("Zoë Márquez: Stress 3 → 2")
    button(dialog, "Cancel").click()

    check = {"procedure": "beads.check", "given": {"skill": "surgery"}, "who": [ZOE]}
    (owed,) = referee.post("/api/console/call", json=check).json()["owed"]
    log = tab(phone, "Log")
    log.get_by_text("Called for").click()
    button(log, "Undo…").click()
    expect(dialog).to_contain_text("No longer owed: Zoë Márquez")

    asked = referee.post("/api/take", json={"owed": owed["id"]}).json()["question"]
    referee.post("/api/answer", json={"question": asked["id"], "text": "navy navy"})
    dialog.get_by_label("Reason").fill("Wrong player")
    button(dialog, "Undo").click()
    expect(dialog).to_contain_text("Play has moved on")
    expect(dialog.locator(".failure")).to_contain_text("Success")
    expect(log.locator(".undone")).to_have_count(0)
    confirm(phone, "Undo")
    expect(log.locator(".undone")).to_have_count(2)


def test_a_double_tap_and_a_second_try_are_one_act_each(phone, referee):
    def call_for_a_check():
        form = open_form(phone, "Courage checks", "Courage check")
        form.get_by_label("Otto Lind").check()
        form.get_by_role("combobox").first.select_option(index=1)
        return button(form, "Call for it")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    owed = phone.locator("#owed").get_by_role("group")
    call_for_a_check().evaluate("button => { button.click(); button.click(); }")
    expect(owed).to_have_count(1)

    call = call_for_a_check()
    phone.route("**/api/console/call", lose_the_reply, times=1)
    call.click()
    expect(phone.locator("#problem")).to_contain_text("not answering")
    call.click()
    expect(owed).to_have_count(2)

    button(owed.first, "Dismiss…").click()
    assert len(referee.get("/api/state").json()["owed"]) == 2
    confirm(phone, "Dismiss")
    expect(owed).to_have_count(1)


def test_a_sheet_is_edited_and_a_name_stays_text(phone, referee):
    sheets = tab(phone, "Sheets")
    button(sheets, "Add…").click()
    confirm(phone, "Add character", Name="<b>Bold</b> " + "x" * 60)
    expect(sheets.get_by_role("heading").first).to_contain_text("<b>Bold</b>")

    sheets = tab(phone, "Sheets")
    sheets.get_by_role("link", name="Zoë Márquez").click()
    sheets.get_by_label("Body", exact=True).fill("5")
    tab(phone, "Log")
    sheets = tab(phone, "Sheets")
    expect(sheets.get_by_role("status")).to_have_text("Not saved yet.")
    expect(sheets.get_by_label("Body", exact=True)).to_have_value("5")
    button(sheets, "Save").click()
    expect(sheets.get_by_role("status")).to_have_text("Saved.")
    assert sheet(referee, ZOE)["body"] == 5

    button(phone, "Pause all").click()
    expect(button(phone, "Resume")).to_be_visible()
    assert referee.get("/api/state").json()["paused"]


def test_a_secret_roll_shows_only_behind_the_screen_until_revealed(phone, stranger):
    before = stranger.get("/api/state").json()
    form = open_form(phone, "Bead tests", "Test by number")
    form.get_by_role("spinbutton").first.fill("1")
    form.get_by_label("In secret").check()
    button(form, "Begin").click()
    type_answer(phone.locator("#screen"), "red")
    expect(phone.locator("#screen .headline")).to_have_text("Failure")
    assert stranger.get("/api/state").json() == before

    button(phone.locator("#screen"), "Put away").click()
    expect(phone.locator("#screen")).to_be_hidden()
    assert stranger.get("/api/state").json() == before
    log = tab(phone, "Log")
    log.get_by_text("Failure").click()
    button(log, "Reveal").click()
    expect(log.locator(".tag")).to_have_text("revealed")
    assert stranger.get("/api/state").json()["result"]["headline"] == "Failure"


def test_a_secret_roll_that_is_begun_under_rolls_opens_in_sight(phone, referee):
    referee.post("/api/begin", json={"procedure": "dice.roll", "given": {"formula": "d20"}})
    rolls = tab(phone, "Rolls")
    phone.evaluate("performance.now = () => 0")  # However slow the machine, it is the act's answer.
    rolls.get_by_label("Formula").fill("2d6")
    rolls.get_by_label("In secret").check()
    button(rolls, "Roll").click()
    expect(button(phone.locator("#screen"), "Answer")).to_be_in_viewport(ratio=1)


def test_somebody_elses_roll_does_not_move_a_players_buttons(phone, referee):
    phone.goto(referee.get("/api/console/link", params={"id": ZOE}).json()["url"])
    expect(phone.locator("#table")).to_contain_text("Nothing is being rolled")
    expect(button(phone, "Surgery 2")).to_be_visible()
    phone.evaluate("document.fonts.ready")
    before = phone.locator("#rolls").bounding_box()["y"]
    begin = {"procedure": "dice.roll", "given": {"formula": "8d6", "who": "otto"}}
    question = referee.post("/api/begin", json=begin).json()["question"]["id"]
    referee.post("/api/answer", json={"question": question, "text": "6 6 6 6 6 6 6 5"})
    expect(phone.locator("#table")).to_contain_text("47")
    assert phone.locator("#rolls").bounding_box()["y"] == before


def test_a_player_opens_their_link_and_takes_their_own_roll(phone, referee):
    tab(phone, "Sheets").get_by_role("link", name="Zoë Márquez").click()
    button(phone, "Player's link…").click()
    url = phone.get_by_role("dialog").get_by_role("link").get_attribute("href")
    phone.goto("about:blank")  # Or the console could notice the lost cookie, and load again.
    phone.context.clear_cookies()
    phone.goto(url)

    expect(phone.locator("#sheet")).to_contain_text("Bring everyone home.")
    button(phone, "Surgery 2").click()
    for _ in range(2):
        button(phone, "navy").click()
    button(phone, "Answer").click()
    expect(phone.locator(".headline")).to_have_text("Success")

    phone.get_by_text("Other rolls").click()
    button(phone, "Start a job").click()
    phone.get_by_role("dialog").get_by_role("combobox").first.select_option("job/culture-a-sample")
    confirm(phone, "Start a job")
    expect(phone.locator("#owed")).to_contain_text("of 8:00")
    (job,) = referee.get("/api/state").json()["owed"]
    referee.post("/api/console/owed", json={"owed": job["id"], "seconds": 300, "paused": True})
    expect(phone.locator("#owed")).to_have_text(re.compile(r"Paused at \d:\d\d of 5:00"))
    referee.post("/api/console/pause", json={"paused": True})
    expect(phone.get_by_text("Play is paused")).to_be_in_viewport()

    referee.post("/api/console/link/withdraw", json={"id": ZOE})
    phone.reload()
    expect(phone.locator("#offline")).to_contain_text("withdrawn")
    expect(phone.locator("#sheet")).to_be_hidden()


def test_counts_are_named_in_the_log_and_corrected_one_by_one(phone, referee):
    roll(referee, "stress.roll", {"base": 3, "stress": 2, "pushes": 0}, "counts 0 0 0")
    log = tab(phone, "Log")
    log.locator("summary").click()
    expect(log.locator(".answer b")).to_have_text("Base 6s: 0, Stress 6s: 0, Any stress 1: no")
    button(log, "Correct…").click()
    confirm(phone, "Correct", **{"Stress 6s": "2", "Reason": "Miscounted"})
    expect(log.locator(".answer b").first).to_contain_text("Base 6s: 0, Stress 6s: 2")
    assert referee.get("/api/state").json()["outcome"]["successes"] == 2
