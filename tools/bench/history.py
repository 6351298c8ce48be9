"""A long journal, made in seconds: every result changes a sheet, and one in a hundred is undone.

A few hundred rolls of several games are really played. Each stored result is one of those, with its
dice or beads thrown afresh and its effects on another character.
"""

import random
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from rules.asks import Ask, BeadsAsk, ChoiceAsk, DiceAsk
from rules.effects import CHARACTER, Effect, kind_of
from rules.stored_asks import stored_ask
from simulation.stations import controller_in
from station.play.clerk import Clerk
from station.store.journal import Journal
from station.store.records import Abandoned, Answer, AnyRecord, Edited, Ended, Record, Voided

CHARACTERS = 60
PLAYED = 300
PLAYER = "character/otto-lind"
SKILLS = ("heavy_machinery", "ranged_combat", "observation", "command")
FORMULAS = ("d20+3", "2d6+1", "4d6dl1", "8d6+2d8", "d%", "6d10>=7")


def fill(data: Path, results: int, boots: int) -> None:
    crew = [f"character/{data.name}-{number}" for number in range(CHARACTERS)]
    roster = [Effect("create", id, value={"name": id, "body": 3}) for id in crew]
    with closing(Journal(data, data.name)) as journal:
        journal.commit(records=[first := journal.draft(Edited(reason="Roster"), roster)])
        journal.commit(records=results_after(first, crew, results, boots))


def results_after(
    last: AnyRecord, crew: Sequence[str], results: int, boots: int = 1
) -> Iterator[AnyRecord]:
    luck = random.Random(last.station)
    for number in range(results):
        if number % (results // boots) == 0:
            last = replace(last, writer=luck.randbytes(6).hex(), seq=0)
        model, who = luck.choice(_played()), luck.choice(crew)
        effects = [e._replace(sheet=who) for e in model.effects if kind_of(e.sheet) == CHARACTER]
        effects = effects or [Effect("add", who, "body", luck.choice((-1, 1)), 1, 6)]
        answers = tuple(_thrown_afresh(answer, luck) for answer in model.body.answers)
        body = model.body.model_copy(update={"ticket": luck.randbytes(6).hex(), "answers": answers})
        yield (last := replace(_following(last), effects=effects, body=body))
        if number % 100 == 0:
            undo = Voided(reason="", flagged=())
            yield (last := replace(_following(last), about=last.id, body=undo))


def _following(record: AnyRecord) -> AnyRecord:
    return replace(record, seq=record.seq + 1, clock=record.clock + 1, about=None, effects=())


@cache
def _played() -> list[Record[Ended | Abandoned]]:
    luck = random.Random(0)
    with TemporaryDirectory() as folder:
        clerk = controller_in(Path(folder)).clerk
        with closing(clerk.journal):
            return [_play(clerk, luck) for _ in range(PLAYED)]


def _play(clerk: Clerk, luck: random.Random) -> Record[Ended | Abandoned]:
    nerves = {"stress": luck.randrange(6), "panicking": None}
    clerk.edit([Effect("set", PLAYER, field, value) for field, value in nerves.items()], "Nerves")
    rolls: dict[str, dict[str, object]] = {
        "beads.test": {"skill": luck.randint(1, 4)},
        "stress.skill": {"who": PLAYER, "skill": luck.choice(SKILLS)},
        "dice.roll": {"formula": luck.choice(FORMULAS)},
    }
    clerk.begin(*luck.choice(list(rolls.items())), referee=True)
    while turn := clerk.turns.get(False):
        clerk.answer(
            turn.question_id, _any_answer(turn.progress.question, luck), "keys", referee=True
        )
    return clerk.closings[False].record


def _thrown_afresh(answer: Answer, luck: random.Random) -> Answer:
    ask = stored_ask(answer.shape, answer.bag, answer.names)
    return answer.model_copy(update={"text": _any_answer(ask, luck)}) if ask else answer


def _any_answer(ask: Ask | None, luck: random.Random) -> str:
    if isinstance(ask, BeadsAsk):
        return " ".join(luck.sample(ask.colours, ask.pieces, counts=ask.bag))
    if isinstance(ask, DiceAsk):
        throws = (luck.choices(ask.die_of(group).faces, k=group.count) for group in ask.groups)
        return " | ".join(" ".join(map(str, faces)) for faces in throws).strip(" |")
    assert isinstance(ask, ChoiceAsk)
    return luck.choice(ask.names)
