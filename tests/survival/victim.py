"""A station that plays as fast as it can until it is killed, and reports all that it shows."""

import json
import random
from dataclasses import replace
from functools import partial

from tests.bench import station_in
from tests.survival.dabbling import dabble, folded_afresh


def shown(view):
    roll = view.roll
    result = roll.result
    if result:  # A tuple among the facts comes back from the journal as a list.
        result = replace(result, facts=json.loads(json.dumps(result.facts)))
    return roll.question, result, roll.lines


def play_until_killed(folder, seed, pipe):
    luck = random.Random(seed)
    with station_in(folder) as station:
        loop = station.loop
        whole = loop.post(
            lambda controller: controller.clerk.sheets == folded_afresh(controller.clerk)
        ).result()
        pipe.send((whole, shown(loop.view)))
        loop.listeners.append(lambda view: pipe.send(shown(view)))
        while True:
            loop.post(partial(_step, luck, pipe)).result()


def _step(luck, pipe, controller):
    pipe.send("about to act")
    dabble(luck, controller.clerk)
