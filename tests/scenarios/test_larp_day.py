"""A LARP from the week before to the reset: sixty players, eight stations and a skipping clock.

The stations share through the real exchange, over an imaginary network that fails when told to.
"""

import csv
import io
import shutil
from dataclasses import replace
from functools import partial
from unittest.mock import patch

from rules.effects import Effect
from rules.library import GameLibrary
from station.devices.chute import NOTE, Chute
from station.keypad.shortcuts import Shortcut
from station.keypad.workstation import Workstation
from station.play import badges
from station.play.timers import CHECKPOINT
from station.reports.export import csv_lines
from station.reports.odds_sheet import odds_tables
from station.screens import paper
from station.sharing.reporting import report_of
from station.view.result_feed import ResultFeed
from tests.bench import PIN, controller_in, pick, press
from tests.play.refereeing import correct
from tests.rosters.making import imported
from tests.sharing.room import Room

PLACES = ["medbay", "reactor", "hull", "sonar", "lab", "airlock", "galley", "bridge"]
GAME = """
sheets:
  job:
    Surgery: {station: medbay, skill: Surgery, minutes: 15, seats: 2, patient_body: -2}
    Tune the reactor: {station: reactor, skill: Reactor, minutes: 15, seats: 2}
    Chores:
      {station: "hull, sonar, lab, airlock, galley, bridge", skill: Diving, minutes: 10, seats: 60}
  card:
    Kit: {skill: Surgery, modifier: -1}
"""
LIGHT = {"red": (3400, 700, 620), "navy": (360, 700, 1460), "lint": (600, 2400, 740)}


def spreadsheet(*names):
    """The first twenty are medics, the next twenty engineers, and everyone dives."""
    lines = [
        "Spring run: crew list;;",
        "Rolle ;Badge;Body;Mettle;Horror;Courage;Diving;Specialty 1;Level 1;E-mail;GM secrets",
        "The Thing (NPC);;;;1;;;;;;Lives in the ballast tank",
    ]
    for n, name in enumerate(names):
        specialty = ("Surgery;3", "Reactor;2", ";")[n // 20]
        lines.append(f'{name} ;{n:04};4;4;5;7;2;{specialty};p{n}@example.org;"Owes\nthe captain"')
    return "\r\n".join(lines)


NAMES = [f"Player{n} Doe" for n in range(60)]


def number(player):
    return f"{player:04}#"


def sheet(player):
    return f"character/player{player}-doe"


class Larp:
    def __init__(self, folder, library):
        self.room, self.library, self.nodes = Room(folder), library, {}

    def power_on(self, place):
        controller = partial(
            controller_in, library=self.library, menu=[Shortcut(play="beads")], panel=Workstation
        )
        with patch("tests.sharing.room.controller_in", controller):
            self.nodes[place] = self.room.join(place)
        return self.nodes[place].controller

    def pull_the_plug(self, place):
        self.room.leave(self.nodes.pop(place))

    def controller(self, place):
        return self.nodes[place].controller

    def wait(self, minutes=0):
        """Let that long go by, and then a second for the news to get round."""
        for _ in range(minutes):
            self.room.clock.skip(60)
            for node in self.nodes.values():
                node.controller.tick()
        self.room.wait(1)

    def network(self, *, up):
        for node in self.nodes.values():
            node.cut = not up
        if up:
            self.room.agree()


def start(controller, player, job):
    press(controller, number(player))
    pick(controller, job)
    return press(controller, "#")


def as_referee(controller, *labels):
    controller.panel.go_home()
    press(controller, f"*{PIN}#")
    return pick(controller, *labels)


def test_a_larp_day(tmp_path):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/beads.yaml").write_text(GAME)
    larp = Larp(tmp_path, GameLibrary(tmp_path / "games"))
    the_week_before(larp)
    the_night_before(larp, tmp_path)
    chute = morning(larp)
    a_no_show_and_a_lost_badge(larp)
    surgery(larp, chute)
    everyone_works(larp)
    the_plug_is_kicked(larp)
    the_referee_steps_in(larp)
    a_dispute_and_a_suspect_bag(larp)
    a_scare(larp)
    the_safety_stop(larp)
    the_reset(larp)


def the_week_before(larp):
    clerk = larp.power_on("medbay").clerk
    assert imported(clerk, spreadsheet(*NAMES), {"Rolle": "name"}).summary == "61 new characters"
    stored = repr(list(clerk.journal.records()))
    assert "Player59 Doe" in stored
    assert not any(secret in stored for secret in ("example.org", "captain", "ballast"))
    assert odds_tables(larp.library, "beads")[0].cells[2][0] == "62%"
    larp.pull_the_plug("medbay")


def the_night_before(larp, folder):
    for place in PLACES[1:]:
        shutil.copytree(folder / "medbay", folder / place)
    for place in PLACES:
        larp.power_on(place)
    assert len({node.journal.writer for node in larp.nodes.values()}) == 8
    bridge = larp.controller("bridge")
    bridge.clerk.use(GameLibrary())
    assert report_of(bridge, 0).rules != report_of(larp.controller("medbay"), 0).rules
    bridge.clerk.use(larp.library)


def morning(larp):
    larp.network(up=False)
    assert {larp.controller(place).view().page.call for place in PLACES} == {"Tap your badge"}
    medbay = larp.controller("medbay")
    chute = Chute(medbay)  # It has its own light, so the room's does not matter.
    assert [fault.part for fault in medbay.view().faults] == ["chute"]
    medbay.clerk.journal.commit(notes={NOTE: {c: [LIGHT[c]] * 3 for c in ("red", "navy")}})
    chute = Chute(medbay)
    assert medbay.view().faults == ()
    larp.network(up=True)
    return chute


def a_no_show_and_a_lost_badge(larp):
    bridge, lab = larp.controller("bridge"), larp.controller("lab")
    press(lab, number(50))
    pick(lab, "Take harm", "Body")
    assert press(lab, "#").roll.result.headline == "Harmed"
    larp.wait()
    again = spreadsheet(*NAMES[:59], "Understudy")
    made = imported(bridge.clerk, again, {"Rolle": "name"}, remove_missing=True)
    assert (made.summary, made.missing) == ("61 characters: 1 new, 60 unchanged", ["Player59 Doe"])
    for chip in "04A1B2C3", "04D4E5F6":
        as_referee(bridge, "Replace a badge", "Player0 Doe")
        bridge.badge(chip)
    larp.wait()
    assert lab.clerk.sheets[sheet(50)]["body"] == 5
    assert press(lab, number(59)).page.title == "Understudy"
    lab.badge("04A1B2C3")
    assert lab.view().notice == "Nobody has the badge '04A1B2C3'."
    press(lab, "*")


def surgery(larp, chute):
    medbay, hull = larp.controller("medbay"), larp.controller("hull")
    start(hull, 2, "Chores")
    larp.wait()
    assert press(medbay, number(2)).page.text == (
        "Busy at hull. Finish or abandon that job first.",
    )
    medbay.badge("04D4E5F6")
    assert [row.label for row in medbay.view().page.rows][:2] == ["Surgery", "Test a skill"]
    pick(medbay, "Surgery")
    press(medbay, number(50))
    pick(medbay, "Assistant")
    assert press(medbay, number(45)).notice == "Player45 Doe has no Surgery."
    assert "is busy" in press(medbay, number(2)).notice
    press(medbay, f"7*{number(1)}")  # A glove slips, and * takes it back.
    pick(medbay, "Item cards", "Kit")
    view = press(medbay, "##")
    assert "Player0 Doe: Surgery 3, Kit -1: draw 2 (62%)" in view.page.text
    assert view.page.countdown.left == 900

    # An attack: one team pauses, and another gives up.
    larp.wait(5)
    press(medbay, f"{number(1)}1")
    press(hull, f"{number(2)}2#")
    larp.wait(30)
    assert (medbay.view().page.countdown.left, hull.clerk.owed()) == (599, [])
    press(medbay, f"{number(0)}1")
    assert press(medbay, f"{number(0)}#").notice == "Not yet: 9:59 to go."
    larp.wait(10)

    def drop(*beads):
        for bead in beads:
            chute.bead(LIGHT[bead] * 3, asked_now=True)
            larp.room.clock.skip(1 if bead is beads[-1] else 20)  # They trickle in.
        larp.room.clock.skip(3)
        medbay.tick()
        return medbay.view()

    assert press(medbay, "#").roll.question.ask.prompt == "Player1 Doe: draw 3 beads"
    assert drop("navy", "lint", "navy").notice.startswith("Unsure of bead 2.")
    assert drop("navy", "navy", "navy").roll.question.ask.prompt == "Player0 Doe: draw 2 beads"
    # The assistant's beads are gone from the count, and each of the lead's is named in words.
    assert [slot.value for slot in drop("red").page.slots] == ["red", ""]
    assert "redraw" in drop("navy").roll.lines[-1]
    assert drop("navy", "navy").roll.result.headline == "Success"
    larp.wait()
    assert hull.clerk.sheets[sheet(50)]["body"] == 3


def everyone_works(larp):
    """With the network down, each takes a turn at the chores, and every fifth draws a red."""
    larp.network(up=False)
    controllers = {player: larp.controller(PLACES[2 + player % 6]) for player in range(60)}
    for player, controller in controllers.items():
        start(controller, player, "Chores")
    larp.wait(10)
    for player, controller in controllers.items():
        result = press(controller, f"{number(player)}#{int(player % 5 == 0)}#").roll.result
        assert result.headline == ("Success" if player % 5 else "Failure")
    larp.network(up=True)


def the_plug_is_kicked(larp):
    start(larp.controller("reactor"), 20, "Tune the reactor")
    larp.wait(12)
    larp.pull_the_plug("reactor")
    larp.wait(20)
    with patch("time.time", return_value=0.0):
        reactor = larp.power_on("reactor")
        left = reactor.view().page.countdown.left
        assert 179 <= left <= 179 + CHECKPOINT
        press(reactor, f"{number(20)}1{number(20)}1")  # Its records are dated 1970.
    with patch("time.time", return_value=4e9):
        larp.wait(1)
    assert reactor.view().page.countdown.left == left - 61


def the_referee_steps_in(larp):
    phone, reactor = larp.controller("bridge").clerk, larp.controller("reactor")
    [job] = reactor.clerk.owed()
    phone.edit([Effect("set", job.id, "seconds", 600)], "Running late")
    larp.wait(1)
    assert reactor.view().page.hint == "# Finish the job"
    phone.begin("beads.force-job", {"job": job.id}, referee=True)
    assert phone.closings[False].record.body.outcome == {"success": True}
    phone.edit([Effect("set", "job/tune-the-reactor", "out_of_service", True)], "Sabotage")
    larp.wait()
    view = press(reactor, number(21))
    assert (view.owed, view.page.text) == ((), ("Out of service: Tune the reactor",))
    # E-ink holds its picture, so the last one before a shutdown must not be an invitation.
    ready = press(reactor, "*")
    off = replace(ready, off=True)
    assert paper.draw(off, (400, 300)) != paper.draw(ready, (400, 300))


def a_dispute_and_a_suspect_bag(larp):
    airlock = larp.controller("airlock")
    door = ResultFeed(airlock.clerk)
    start(airlock, 40, "Chores")
    larp.wait(10)
    press(airlock, "#")
    airlock.answer("red navy", "camera", photo="disputed.jpg")
    disputed = airlock.clerk.closings[False].record
    correct(airlock.clerk, disputed.id, 0, "navy navy", "A red lamp, says the photograph")
    assert airlock.view().roll.result.headline == "Success"
    assert airlock.clerk.closings[False].record.body.answers[0].photo == "disputed.jpg"
    assert [news.first_success for news in door.latest()] == [False, False, True]
    larp.network(up=False)
    larp.network(up=True)
    assert door.latest() == []

    press(airlock, "##")
    pick(airlock, "Count a bag")
    assert press(airlock, "1#8##").roll.lines[1:] == ("3 beads pass 67%, not 47%", "Add 1 red")


def a_scare(larp):
    phone, galley = larp.controller("bridge").clerk, larp.controller("galley")
    six = [sheet(player) for player in range(30, 36)]
    phone.begin("courage.scene", {"who": six, "conditions": ["darkness"]}, referee=True)
    phone.begin("courage.scare", {"who": six, "trigger": "scream"}, referee=True)
    larp.wait()
    assert len(galley.view().owed) == 6
    for player in range(30, 36):
        assert "+2" in " ".join(press(galley, number(player)).roll.lines)
        assert press(galley, "23#").roll.result.facts["passed"]
    larp.wait()
    assert phone.owed() == []


def the_safety_stop(larp):
    hull, lab = larp.controller("hull"), larp.controller("lab")
    start(hull, 41, "Chores")
    start(lab, 42, "Chores")
    larp.wait()
    larp.nodes["lab"].cut = True
    larp.controller("bridge").clerk.pause(True)
    larp.wait()
    assert (hull.view().page.call, lab.view().paused) == ("Safety stop", False)
    lab.press("pause")
    frozen = [controller.clerk.owed()[0].left for controller in (hull, lab)]
    larp.wait(45)
    assert press(lab, "0").notice == "Play is paused. Ask the referee."
    assert [controller.clerk.owed()[0].left for controller in (hull, lab)] == frozen
    larp.network(up=True)
    as_referee(lab, "Resume play")
    larp.wait()
    larp.wait(2)
    assert hull.clerk.owed()[0].left < frozen[0] - 120


def the_reset(larp):
    larp.network(up=True)
    sheets = []
    for node in larp.nodes.values():
        text = io.StringIO("".join(csv_lines(node.journal, node.clerk.library)))
        sheets.append(text.getvalue())
    assert len(set(sheets)) == 1
    day = list(csv.DictReader(io.StringIO(sheets[0])))
    assert sum(row["procedure"] == "beads.finish-job" for row in day) == 63

    # One box is off for the reset, and another is out of range and is reset at its own keys.
    larp.pull_the_plug("hull")
    larp.nodes["lab"].cut = True
    for place in "bridge", "lab":
        as_referee(larp.controller(place), "Start a new run")
        press(larp.controller(place), "#")
    start(larp.controller("lab"), 7, "Chores")
    assert larp.power_on("hull").view().page.countdown
    larp.network(up=True)
    for node in larp.nodes.values():
        now = node.clerk.sheets
        assert [fields["name"] for id, fields in now.items() if id.startswith("owed/")] == [
            "Chores: Player7 Doe"
        ]
        assert (now[sheet(50)]["body"], "scene" in now[sheet(30)]) == (4, False)
        assert "out_of_service" not in now["job/tune-the-reactor"] and sheet(59) not in now
        assert badges.wearer("04D4E5F6", now) == sheet(0)
        assert node.journal.results_by_run() == {"1": len(day), "2": 1}
    assert larp.controller("hull").view().page.call == "Tap your badge"
