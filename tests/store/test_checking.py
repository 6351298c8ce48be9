"""No message, however wrong, gets a record into the journal that could break a station."""

import random
import shutil
import zlib
from copy import deepcopy
from dataclasses import replace

import pydantic_core
import pytest

from rules.effects import Effect
from rules.errors import BadInput
from station.play.runs import begin_run, runs
from station.reports.export import csv_lines
from station.reports.fairness import FairnessReport
from station.sharing import messages
from station.sharing.clashes import _claims
from station.sharing.messages import Batch, Fresh, Ignored, packed, unpacked
from station.sharing.overview import overview
from station.sharing.reporting import report_of
from station.sharing.sync_status import SyncStatus
from station.store.checking import as_row, checked
from station.view.public_view import closed_roll_view
from station.web.log import log_page
from station.web.view_json import ViewJson
from tests.bench import controller_in
from tests.play.refereeing import correct
from tests.sharing.room import Room, enrol, roll, seat


def over_the_wire(records):
    return unpacked(packed(Fresh(rows=list(map(as_row, records))), "spring"), "spring").rows


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    """A record of every kind and shape that a station writes."""
    clerk = controller_in(tmp_path_factory.mktemp("day"), samples=False).clerk
    enrol(clerk)
    seat(clerk)
    clerk.edit([Effect("set", clerk.owed()[0].id, "seconds", 60)], "Retimed")
    clerk.edit([Effect("add", "character/otto", "body", 1, 1, 6)], "Hurt")
    correct(clerk, roll(clerk, "red").id, 0, "navy", "Misread")
    clerk.begin("beads.test", {"skill": 2}, referee=True)
    clerk.abandon(clerk.turns[False].question_id, referee=True)
    clerk.pause(True)
    begin_run(clerk, "Sunday", by_hand=["character"])
    return list(clerk.journal.records())


def test_real_records_arrive_unchanged(day):
    assert {record.kind for record in day} == {"edited", "ended", "voided", "abandoned", "run"}
    assert list(map(checked, over_the_wire(day))) == day


def places(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value)
    for key, each in inside:
        yield (*path, key)
        if isinstance(each, dict | list):
            yield from places(each, (*path, key))


ODD = [None, True, -1, 0, 1.5, 10**400, "", "x", "owed/x", "clash/x", "remove", "add", "create"]
ODD += ["seconds", "name", "run", "voided", "ended", [], [[]], ["x"], {}, {"x": None}, "missing"]


@pytest.mark.parametrize("days", [20, pytest.param(1500, marks=pytest.mark.soak)])
def test_whatever_passes_the_check_breaks_nothing(day, tmp_path, days):
    dice = random.Random(0)
    for number in range(days):
        rows = over_the_wire(day[: dice.choice([-1, None])])
        spoil(rows, dice)
        take_in_and_show(rows, tmp_path / str(number))


def test_keys_from_a_newer_station_are_not_taken_for_those_of_other_records(day, tmp_path):
    rows = over_the_wire(day)
    for *_, body in rows:
        for holder in (body, *body.get("answers", ())):
            for key in ("hidden", "answers", "tone", "reason", "tallies"):
                holder.setdefault(key, ["new"])
    assert len(list(map(checked, rows))) == len(day)
    take_in_and_show(rows, tmp_path)


def spoil(rows, dice):
    """Change values at random, and keep each change that the check lets through."""
    for index in dice.choices(range(len(rows)), k=60):
        *path, last = dice.choice(list(places(rows[index])))
        holder = spoilt = deepcopy(rows[index])
        for key in path:
            holder = holder[key]
        holder[last] = deepcopy(dice.choice(ODD))
        if holder[last] == "missing":
            del holder[last]
        try:
            checked(spoilt)
        except ValueError:
            continue
        rows[index] = spoilt


def take_in_and_show(rows, folder):
    node = Room(folder).join("medbay")
    node.exchange.hear("0" * 12, Batch(number=0, rows=rows, more=None))
    pydantic_core.to_json([ViewJson.of(node.controller.view()), log_page(node.clerk, "")])
    overview(node.clerk, report_of(node.controller, 0), SyncStatus(), 0)
    runs(node.journal)
    list(csv_lines(node.journal, node.clerk.library))
    FairnessReport().report(node.journal)
    for record in node.journal.records():
        list(_claims(record))
        if record.kind == "ended":
            closed_roll_view(record.body)
    assert checked(over_the_wire([roll(node.clerk)])[0])
    node.journal.close()
    shutil.rmtree(folder)


@pytest.mark.parametrize(
    "effect",
    [
        Effect("create", "character/zoe", value=3),
        Effect("add", "character/zoe", "body", "1"),
        Effect("add", "character/zoe", "body", 1, "low"),
        Effect("add", "character/zoe", "name", 1),
        Effect("create", "owed/x", value={"name": "No people"}),
        Effect("set", "owed/x", "seconds", None),
        Effect("set", "owed/x", "seconds", 10**400),
        Effect("set", "owed/x", "people", 7),
        Effect("burn", "character/zoe"),
    ],
    ids=lambda effect: f"{effect.verb} {effect.sheet} {effect.field}",
)
def test_an_effect_that_would_break_the_fold_is_refused(day, effect):
    with pytest.raises(ValueError):
        checked(over_the_wire([replace(day[0], effects=[effect])])[0])


def test_a_loop_of_corrections_a_runaway_clock_and_an_impostor_are_kept_out(day, tmp_path):
    node = Room(tmp_path).join("medbay")
    result = next(record for record in day if record.replaces)
    amendment = result.body.amendment.model_copy(update={"replaces": result.id})
    records = [
        replace(result, body=result.body.model_copy(update={"amendment": amendment})),
        replace(day[0], seq=50, clock=10**14),
        replace(day[0], writer=node.journal.writer),
        day[0],
        day[0],
    ]
    node.exchange.hear("0" * 12, Batch(number=0, rows=[*over_the_wire(records), 7], more=None))
    assert list(node.journal.records()) == [day[0]]
    assert node.exchange.ignored == {"foreign": 1, "malformed": 1}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("[]", "malformed"),
        ("[" * 5000, "malformed"),
        ('{"version": 1, "event": "spring", "kind": "gossip"}', "malformed"),
        ('{"version": 1, "event": "spring", "kind": "fresh", "rows": [1e999]}', "malformed"),
        ('{"version": 1, "event": "spring", "kind": "fresh", "rows": [NaN]}', "malformed"),
        ('{"version": 1, "event": "spring", "kind": "fresh", "rows": ["\\ud800"]}', "malformed"),
        ('{"version": 1, "event": "autumn", "kind": "fresh", "rows": []}', "foreign"),
        ('{"version": 2, "anything": "else"}', "newer"),
        (" " * 20_000, "oversized"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_message_is_ignored_for_its_reason(text, why, monkeypatch):
    monkeypatch.setattr(messages, "LARGEST_UNPACKED", 10_000)
    with pytest.raises(Ignored) as ignored:
        unpacked(zlib.compress(text.encode()), "spring")
    assert ignored.value.why == why


def test_a_station_stores_no_text_that_the_others_would_refuse(tmp_path):
    clerk = controller_in(tmp_path).clerk
    with pytest.raises(BadInput, match="half a character"):
        clerk.edit([Effect("create", "character/x", value={"name": "\ud800"})], "Added")
    assert not clerk.journal.last_position()
