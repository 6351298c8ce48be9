"""Any mix of keys, serial lines, web calls and their repeats, overrulings and restarts."""

import random
import shutil
import tempfile
from collections import Counter
from contextlib import ExitStack
from dataclasses import asdict
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from rules.effects import OWED, kind_of
from rules.library import SHIPPED_FOLDER
from station.app.config import Config
from station.app.station import Station
from station.devices.serial_port.plain import plain_input
from station.play.preview import differences
from station.screens import paper
from tests.bench import Clock
from tests.conftest import serving
from tests.survival.dabbling import FORMULAS, any_answer, any_beginning, dabble, folded_afresh

LUCK = st.integers(0, 2**32).map(random.Random)
KEYS = st.sampled_from([*"1122334567890", "ok", "ok", "ok", "back", "yes", "no", "up", "down"])
TEXT = st.text("0123456 |,rednavycounts-+é", max_size=12)
REFUSALS = (403, 409, 422)


def is_result(entry):
    return entry["kind"] == "ended" and not entry["undone"]


def fields_in(changes):
    """A newly owed roll counts only as one of its kind, since its id is random."""
    return Counter(
        OWED if kind_of(each["sheet"]) == OWED and each["after"] else (each["sheet"], each["field"])
        for each in changes
    )


class AnyMix(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.clock = Path(tempfile.mkdtemp()), Clock()
        self.keys, self.stored = map(str, count()), []
        shutil.copytree(SHIPPED_FOLDER / "examples", self.folder / "games")
        self.switch_on(quick_keys=True)

    def switch_on(self, quick_keys):
        self.running = ExitStack()
        config = Config(name="medbay", samples=True, quick_keys=quick_keys)
        self.station = self.running.enter_context(Station(config, self.folder, self.clock))
        self.web = self.running.enter_context(serving(self.station))

    def in_loop(self, work):
        return self.station.loop.post(work).result(timeout=60)

    def state(self):
        def look(controller):
            clerk = controller.clerk
            turns = {k: (t.question_id, t.progress.question) for k, t in clerk.turns.items()}
            return turns, dict(clerk.sheets)

        return self.in_loop(look)

    def position(self):
        return self.in_loop(lambda controller: controller.clerk.journal.last_position())

    def post(self, path, **body):
        before, headers = self.position(), {"Idempotency-Key": next(self.keys)}
        reply = self.web.post(f"/api/{path}", json=body, headers=headers)
        assert reply.status_code in (200, *REFUSALS), reply.text
        if reply.status_code != 200:
            assert self.position() == before
        elif self.position() != before:
            self.stored.append((path, body, headers))
        return reply

    def overrule(self, path, **body):
        """Preview it, then do it. The sheets change in just the ways that the preview listed."""
        before = self.state()[1]
        preview = self.post("console/preview", **body)
        assert self.state()[1] == before
        if done := self.post(path, **body).is_success:
            changed = map(asdict, differences(before, self.state()[1]))
            assert fields_in(changed) == fields_in(preview.json()["changes"])
        return done

    def open_turn(self, luck):
        turns = self.in_loop(lambda controller: list(controller.clerk.turns.values()))
        return luck.choice(turns) if turns else None

    def log(self):
        return self.web.get("/api/console/log").json()

    def logged(self, luck, wanted=lambda entry: True):
        return luck.choice([*filter(wanted, self.log())] or [{"id": "none"}])

    @initialize(luck=LUCK)
    def play_a_while(self, luck):
        """So that there is something to overrule from the first step."""
        for hidden in (False, True):
            self.play_on(luck, 12, hidden)

    @rule(keys=st.lists(KEYS, min_size=1, max_size=12))
    def press_keys(self, keys):
        for key in keys:
            self.in_loop(lambda controller, key=key: controller.press(key))

    @rule(luck=LUCK, junk=TEXT)
    def send_a_serial_line(self, luck, junk):
        turn = self.open_turn(luck)
        fitting = any_answer(luck, turn.progress.question) if turn else "6"
        lines = [f"answer {fitting}", f"answer {junk}", f"key {junk}", "badge 0042", "badge 0107"]
        lines += [f"roll {luck.choice(FORMULAS)}", f"roll {junk}"]
        if work := plain_input(luck.choice(lines)):
            self.in_loop(work)

    @rule(luck=LUCK, steps=st.integers(1, 12), hidden=st.booleans())
    def play_on(self, luck, steps, hidden):
        for _ in range(steps):
            self.in_loop(lambda controller: dabble(luck, controller.clerk, hidden=hidden))

    @rule(luck=LUCK, hidden=st.booleans())
    def begin_on_the_web(self, luck, hidden):
        name, given = self.in_loop(lambda d: any_beginning(luck, d.clerk.library, d.clerk.sheets))
        self.post("begin", procedure=name, given=given, hidden=hidden)

    @rule(luck=LUCK, who=st.sampled_from([None, "character/otto-lind"]))
    def save_and_roll_a_favourite(self, luck, who):
        saved = self.post("favourites/save", who=who, name="Axe", formula=luck.choice(FORMULAS))
        if saved.is_success:
            self.post("favourites/roll", who=who, id=luck.choice(saved.json()["favourites"])["id"])

    @rule(luck=LUCK, act=st.sampled_from(["answer", "answer", "withdraw", "abandon"]))
    def deal_with_a_question_on_the_web(self, luck, act):
        if turn := self.open_turn(luck):
            text = {"text": any_answer(luck, turn.progress.question)} if act == "answer" else {}
            self.post(act, question=turn.question_id, **text)

    @rule(luck=LUCK)
    def undo(self, luck):
        self.overrule("undo", record=self.logged(luck)["id"])

    @rule(luck=LUCK)
    def undo_an_earlier_undo(self, luck):
        self.overrule("undo", record=self.logged(luck, lambda e: e["kind"] == "voided")["id"])

    @rule(luck=LUCK)
    def undo_and_think_again(self, luck):
        before = self.state()[1]
        if self.overrule("undo", record=self.logged(luck, is_result)["id"]):
            undo = next(entry for entry in self.log() if entry["kind"] == "voided")
            assert self.overrule("undo", record=undo["id"])
            assert self.state()[1] == before

    @rule(luck=LUCK)
    def reveal(self, luck):
        before = self.state()[1]
        self.post("console/reveal", record=self.logged(luck, lambda entry: entry["secret"])["id"])
        assert {change.field for change in differences(before, self.state()[1])} <= {"hidden"}

    @precondition(lambda self: self.stored)
    @rule(luck=LUCK)
    def repeat_a_request(self, luck):
        path, body, headers = luck.choice(self.stored)
        before = self.position(), self.state()
        assert self.web.post(f"/api/{path}", json=body, headers=headers).is_success
        assert (self.position(), self.state()) == before

    @rule(luck=LUCK)
    def correct(self, luck):
        entry = self.logged(luck, is_result)
        if answers := entry.get("answers"):
            index = luck.randrange(len(answers))
            text = answers[index]["text"].translate(str.maketrans("123456", "615243"))
            self.overrule("correct", record=entry["id"], answer=index, text=text, reason="Why")

    @rule(luck=LUCK)
    def force(self, luck):
        turn = self.open_turn(luck)
        target = turn.question_id if turn else self.logged(luck, is_result)["id"]
        reply = self.web.get("/api/console/forcible", params={"target": target})
        if reply.status_code == 200 and reply.json():
            self.overrule(
                "console/force", target=target, headline=luck.choice(reply.json()), reason="So"
            )

    @rule(luck=LUCK)
    def remove_a_sheet(self, luck):
        ids = self.in_loop(lambda controller: list(controller.clerk.sheets))
        self.post("console/sheet/remove", id=luck.choice(ids))

    @rule(paused=st.sampled_from([False, False, True]), seconds=st.sampled_from([1, 130, 900]))
    def let_time_pass(self, paused, seconds):
        self.post("console/pause", paused=paused)
        self.clock.skip(seconds)
        self.in_loop(lambda controller: controller.tick())

    @rule(quick_keys=st.booleans())
    def restart(self, quick_keys):
        before = self.state()
        self.running.close()
        self.switch_on(quick_keys)
        assert self.state() == before

    @invariant()
    def the_sheets_are_the_fold_of_the_journal(self):
        sheets, fold = self.in_loop(lambda d: (dict(d.clerk.sheets), folded_afresh(d.clerk)))
        assert sheets == fold

    def teardown(self):
        """However it was left, it is not stuck: the referee can clear the table, and play on."""
        try:
            paper.draw(self.station.loop.view, (250, 122))
            assert self.post("console/pause", paused=False).is_success
            if asked := self.station.loop.view.roll.question:
                assert self.post("abandon", question=asked.id).is_success
            assert self.post("begin", procedure="beads.test", given={"skill": 1}).is_success
            for key in ("0", "ok"):
                self.in_loop(lambda controller, key=key: controller.press(key))
            assert self.station.loop.view.roll.result.facts == {"success": True}
        finally:
            self.running.close()
            shutil.rmtree(self.folder)


@pytest.mark.parametrize(
    ("examples", "steps"), [(2, 15), pytest.param(300, 40, marks=pytest.mark.soak)]
)
def test_the_station_never_crashes_or_sticks(examples, steps, caplog):
    chosen = settings(
        max_examples=examples,
        stateful_step_count=steps,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],  # Shrinking a failure takes many minutes, and gains little.
    )
    run_state_machine_as_test(AnyMix, settings=chosen)
    assert not [record for record in caplog.records if record.exc_info]
