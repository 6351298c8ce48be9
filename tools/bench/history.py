"""A long journal, made in seconds: every result changes a sheet, and one in a hundred is undone."""

import random
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from rules.effects import Effect
from simulation.stations import controller_in, roll
from station.store.journal import Journal
from station.store.records import AnyRecord, Edited, Ended, Record, Voided

CHARACTERS = 60


def fill(data: Path, results: int, boots: int) -> None:
    with closing((clerk := controller_in(data.with_suffix(".model")).clerk).journal):
        model = roll(clerk, "navy red navy", skill=3)
    with closing(Journal(data, data.name)) as journal:
        journal.commit(records=_history(replace(model, station=data.name), results, boots))


def _history(model: Record[Ended], results: int, boots: int) -> Iterator[AnyRecord]:
    dice = random.Random(model.station)
    crew = [f"character/{model.station}-{number}" for number in range(CHARACTERS)]
    roster = [Effect("create", id, value={"name": id, "body": 3}) for id in crew]
    head: AnyRecord = model
    last = replace(head, effects=roster, body=Edited(reason="Roster"))
    yield last
    for number in range(results):
        if number % (results // boots) == 0:
            last = replace(last, writer=dice.randbytes(6).hex(), seq=0)
        following = replace(head, writer=last.writer, seq=last.seq + 1, clock=last.clock + 1)
        hurt = Effect("add", dice.choice(crew), "body", dice.choice((-1, 1)), 1, 6)
        body = model.body.model_copy(update={"ticket": dice.randbytes(6).hex()})
        yield (last := replace(following, effects=[hurt], body=body))
        if number % 100 == 0:
            void = replace(following, about=last.id, body=Voided(reason="", flagged=()))
            yield (last := replace(void, seq=last.seq + 1, clock=last.clock + 1))
