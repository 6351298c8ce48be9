"""Players keep playing while brokers and stations are killed, cut off, split up and wiped."""

import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import cycle

import httpx
import pytest

from simulation.boxes import Box
from simulation.process import dicestation
from tests.bench import until
from tests.sharing.mosquitto import Mosquitto

CREW = "zoe", "otto", "ida"
SHORT = ["kill the broker", "split", "kill a station", "wipe"]
LONG = ["kill a station"] * 36 + ["kill the broker"] * 20 + ["cut", "split", "mend"] * 12 + ["wipe"]


def enrol(box):
    for name in CREW:
        id = box.post("/api/console/sheet/add", kind="character", name=name)["id"]
        box.post("/api/console/sheet/edit", id=id, fields={"body": 3, "mettle": 3, "structures": 1})


def overrule(box, dice):
    """Correct, force, undo or reveal a recent record. It may be an undo, or another station's."""
    entry = dice.choice(box.get("/api/console/log")[:8])
    if entry["secret"]:
        box.post("/api/console/reveal", record=entry["id"])
    elif entry["kind"] != "ended" or (luck := dice.random()) < 0.3:
        box.post("/api/undo", record=entry["id"], reason="Chaos")
    elif luck < 0.7:
        box.post("/api/correct", record=entry["id"], answer=0, text=dice.choice(["red", "navy"]))
    elif headlines := box.get("/api/console/forcible", target=entry["id"]):
        headline = dice.choice(headlines)
        box.post("/api/console/force", target=entry["id"], headline=headline, reason="Chaos")


def roll_in_secret(box, dice):
    if not box.get("/api/console/now")["screen"]["question"]:
        box.post("/api/begin", procedure="beads.test", given={"skill": 1}, hidden=True)
    if question := box.get("/api/console/now")["screen"]["question"]:
        box.post("/api/answer", question=question["id"], text=dice.choice(["red", "navy"]))


def tap_twice(box, dice):
    """Add a card with a request that is sent twice. The repeat must succeed as the first did."""
    key = f"card-{dice.getrandbits(64):x}"
    request = {"json": {"kind": "item", "name": key}, "headers": {"Idempotency-Key": key}}
    web = box.web
    if web.post("/api/console/sheet/add", **request).is_success:
        assert web.post("/api/console/sheet/add", **request).json() == {"id": f"item/{key}"}


def one_act(box, dice):
    """The public id of the result that the station acknowledged, if that is what came of it."""
    state, who = box.get("/api/state"), dice.choice(CREW)
    if question := state["question"]:
        state = box.post("/api/answer", question=question["id"], text=dice.choice(["red", "navy"]))
    elif (luck := dice.random()) < 0.5:
        state = box.post("/api/begin", procedure="beads.test", given={"skill": 1})
    elif luck < 0.7:
        given = {"lead": who, "job": "Patch the hull"}
        state = box.post("/api/begin", procedure="beads.work", given=given)
    elif luck < 0.8 and state["owed"]:
        state = box.post("/api/take", owed=state["owed"][0]["id"])
    elif luck < 0.93:
        box.post(
            "/api/console/sheet/edit", id=f"character/{who}", fields={"body": dice.randint(1, 5)}
        )
        return None
    else:
        box.post("/api/undo", reason="Chaos")
        return None
    return state["outcome"] is not None and state["result"]["id"]


def keep_playing(box, seed, acknowledged, over):
    dice = random.Random(seed)
    asides = cycle([roll_in_secret, overrule, overrule, tap_twice, overrule])
    while not over.wait(0.1):
        with suppress(httpx.HTTPError):  # Refused, or the box is dead.
            if ticket := one_act(box, dice):
                acknowledged.add(ticket)
            if dice.random() < 0.5:
                next(asides)(box, dice)


def sheets_of(box):
    event = box.get("/api/event")
    jobs = sorted(job["id"] for station in event["stations"] for job in station["jobs"])
    return box.get("/api/sheets"), jobs, event["clashes"]


def all_same(values):
    first, *others = values
    return all(other == first for other in others)


@pytest.mark.parametrize(
    ("stations", "blows", "pause"),
    [
        pytest.param(2, SHORT, 0.3, marks=pytest.mark.timeout(400)),
        pytest.param(4, LONG, 2, marks=pytest.mark.soak),
    ],
    ids=["short", "long"],
)
def test_chaos_ends_with_identical_journals_and_sheets(tmp_path, stations, blows, pause):
    dice, over = random.Random(7), threading.Event()
    with ExitStack() as stack:
        brokers = [stack.enter_context(Mosquitto(tmp_path / f"broker{n}")) for n in range(2)]
        boxes = [stack.enter_context(Box(tmp_path, f"box{n}", brokers[0])) for n in range(stations)]
        enrol(boxes[0])
        until(lambda: all_same(box.records() for box in boxes))
        acknowledged, held_by_survivors = {box: set() for box in boxes}, set()
        pool = stack.enter_context(ThreadPoolExecutor(stations))
        stack.callback(over.set)
        players = [
            pool.submit(keep_playing, box, seed, acknowledged[box], over)
            for seed, box in enumerate(boxes)
        ]
        until(lambda: all(acknowledged.values()))

        def mend():
            for box in boxes:
                box.wire.cut = False
                box.wire.lead_to(brokers[0])

        for blow in dice.sample(blows, len(blows)):
            box = dice.choice(boxes)
            if blow == "kill the broker":
                brokers[0].kill()
                time.sleep(dice.uniform(0, pause))
                brokers[0].start()
            elif blow == "kill a station":
                box.kill()
            elif blow == "cut":
                box.wire.cut = True
            elif blow == "split":
                for each in dice.sample(boxes, stations // 2):
                    each.wire.lead_to(brokers[1])
            elif blow == "mend":
                mend()
            else:
                box.wipe()
                held_by_survivors = {r.id for b in boxes if b is not box for r in b.records()}
                acknowledged[box].clear()
            time.sleep(dice.uniform(0, pause))
            box.start()
        over.set()
        for player in players:
            player.result()
        mend()
        mended_at = time.monotonic()

        def settled():
            time.sleep(0.2)
            return all_same(box.records() for box in boxes) and all_same(map(sheets_of, boxes))

        until(settled, seconds=100)
        waited, records = time.monotonic() - mended_at, boxes[0].records()
        exports = [dicestation("export", "--data", box.data, "--json").stdout for box in boxes]
        assert not any(box.get("/api/event")["ignored"] for box in boxes)

    results = {record.body.ticket for record in records if record.kind == "ended"}
    promised = set().union(*acknowledged.values())
    assert promised <= results
    assert held_by_survivors <= {record.id for record in records}
    assert all_same(exports) and len(exports[0].splitlines()) == len(results)
    print(f"\n{dict(Counter(blows))}: {len(records)} records, {len(promised)} acknowledged results")
    amended = Counter(r.body.amendment.how for r in records if r.kind == "ended" and r.replaces)
    print(f"Overruled: {dict(amended)}, of {sum(r.kind == 'voided' for r in records)} undos")
    print(f"None lost. The stations agreed {waited:.1f} s after the network was mended.")
