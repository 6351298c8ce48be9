"""With and without a secret roll, all that anyone but the referee can see is the same."""

import random
from dataclasses import replace

import pytest

from rules.errors import BadInput
from rules.games import SHIPPED
from station.devices.serial_port.ring import look_of
from station.play import revealing
from station.play.badges import characters
from station.play.character_sheets import CharacterSheets
from station.play.players import Pass, Player
from station.screens import matrix, paper
from station.web.forms import controls
from tests.bench import controller_in
from tests.play.refereeing import answer, correct, play
from tests.survival.dabbling import dabble

ZOE, OTTO = "character/zoe-marquez", "character/otto-lind"


def menus(controller, depth=3):
    """Every page that the first few rows of each menu lead to."""
    page = controller.view().page
    if not depth or page.hint.startswith("# Start"):
        return page
    below = []
    for row in page.rows:
        if row.detail not in ("owed", "ready"):  # That would begin the roll.
            top = controller.panel.top
            controller.panel.press(row.key, "keys")
            below.append(menus(controller, depth - 1))
            while controller.panel.top is not top:
                controller.panel.close(controller.panel.top)
    return page, below


def in_public(controller):
    clerk, view = controller.clerk, controller.view()
    pages, read = [], CharacterSheets(clerk.library, clerk.public_sheets, lambda game: True)
    for id in characters(clerk.public_sheets):
        player = Player(clerk, Pass.of(clerk, id))
        forms = [
            controls(each, each.declared.parameters, player.given(each, {}), clerk.public_sheets)
            for each in player.procedures()
        ]
        sheet = [part(id) for part in (read.meters, read.marks, read.rolls, read.details)]
        pages.append((sheet, read.notices(id), player.owed(), forms))
    shown = paper.draw(view, (400, 300)).tobytes(), matrix.draw(view, (32, 8)).tobytes()
    controller.panel.go_home()
    return view.roll, view.owed, shown, look_of(view), pages, menus(controller)


@pytest.mark.parametrize("game", SHIPPED)
def test_no_secret_play_shows_anywhere(tmp_path, game):
    luck, controller = random.Random(game), controller_in(tmp_path)
    clerk = controller.clerk
    clerk.journal._db.execute("PRAGMA synchronous = OFF")
    for _ in range(20):
        dabble(luck, clerk, [game])
    while clerk.public_turn:
        dabble(luck, clerk, [game])
    controller.view()
    controller.panel.go_home()
    before, sheets = in_public(controller), dict(clerk.sheets)
    for _ in range(40):
        dabble(luck, clerk, [game], hidden=True)
    assert clerk.sheets != sheets
    assert in_public(controller) == before
    clerk.journal.close()
    restarted = controller_in(tmp_path)
    restarted.view()
    restarted.panel.go_home()
    assert in_public(restarted)[4:] == before[4:]


def scream_in_secret(clerk):
    stressed = {"who": [ZOE], "cause": "fright", "times": 4}
    play(clerk, "stress.change-stress", stressed, hidden=True)
    record = play(clerk, "stress.panic-roll", {"who": ZOE}, "6", hidden=True)
    assert clerk.sheets[ZOE]["panicking"] and all(owed.hidden for owed in clerk.owed())
    return record


@pytest.mark.parametrize(
    ("procedure", "given"),
    [
        ("stress.end-panic", {}),
        ("stress.call-panic", {"who": [ZOE, OTTO]}),
        ("stress.change-stress", {"who": [ZOE], "cause": "fright"}),
    ],
)
def test_a_public_act_is_told_as_if_there_were_no_secret(tmp_path, procedure, given):
    told = []
    for secret in (True, False):
        controller = controller_in(tmp_path / str(secret))
        if secret:
            scream_in_secret(controller.clerk)
        play(controller.clerk, procedure, given)
        view, sheets = controller.view(), controller.clerk.public_sheets
        roll = replace(view.roll, result=replace(view.roll.result, id=""))
        told.append((roll, [owed.label for owed in view.owed], sheets[ZOE], sheets[OTTO]))
    assert told[0] == told[1]


def test_a_public_end_to_panic_ends_a_secret_one_too(tmp_path):
    clerk = controller_in(tmp_path).clerk
    scream_in_secret(clerk)
    play(clerk, "stress.end-panic", {})
    assert "panicking" not in clerk.sheets[ZOE]
    assert clerk.owed() == []


def test_a_player_cannot_find_out_by_trying_to_steady_a_friend(tmp_path):
    clerk = controller_in(tmp_path).clerk
    scream_in_secret(clerk)
    with pytest.raises(BadInput, match="is not panicking"):
        Player(clerk, Pass.of(clerk, OTTO)).begin("stress.steady", {"friend": ZOE})


def test_a_public_roll_uses_the_true_numbers_and_discloses_only_those(tmp_path):
    clerk = controller_in(tmp_path).clerk
    play(clerk, "stress.change-stress", {"who": [ZOE], "cause": "fright"}, hidden=True)
    play(clerk, "beads.harm", {"who": ZOE, "skill": "body"}, hidden=True)
    true, known = clerk.sheets[ZOE], clerk.public_sheets[ZOE]
    assert (true["stress"], true["body"]) == (known["stress"] + 1, known["body"] + 1)
    play(clerk, "stress.skill", {"who": ZOE, "skill": "observation"}, "2 2 2 2 2 2 | 2 2 2", "no")
    assert clerk.public_sheets[ZOE] == {**known, "stress": true["stress"]}


def test_revealing_shows_the_result_its_effects_and_the_rolls_that_it_caused(tmp_path):
    controller = controller_in(tmp_path)
    clerk = controller.clerk
    record = scream_in_secret(clerk)
    revealing.reveal(clerk, record.id)
    assert clerk.public_sheets[ZOE] == clerk.sheets[ZOE]
    assert controller.view().roll.result.headline == record.body.headline
    assert len(controller.view().owed) == len(clerk.owed()) > 0
    assert True not in clerk.closings
    with pytest.raises(BadInput, match="revealed already"):
        revealing.reveal(clerk, record.id)
    clerk.take(clerk.owed()[0].id, referee=False)
    assert not answer(clerk, "1").body.hidden


def test_a_secret_stays_one_when_it_is_corrected_and_stays_put_away(tmp_path):
    clerk = controller_in(tmp_path).clerk
    known = dict(clerk.public_sheets)
    record = scream_in_secret(clerk)
    correct(clerk, record.id, 0, "5")
    assert (clerk.public_sheets, clerk.public_closing) == (known, None)
    revealing.put_away(clerk, shown := clerk.closings[True].record.id)
    assert clerk.journal.latest_steps(True)[-1].body.record == shown  # The first release needs it.
    clerk.journal.close()
    assert controller_in(tmp_path).clerk.closings == {}
