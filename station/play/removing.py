"""Removing characters, jobs and other sheets, with all that depends on them.

The effects make one record, so one undo brings back the sheet, its link and its jobs in hand.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from rules.effects import CHARACTER, OWED, Effect, Sheets, kind_of, name_of, sheets_named
from rules.gauges import GAUGE, gauge_called, moves_in
from rules.library import GameLibrary
from rules.story import JOB
from station.play.badges import CHIP
from station.play.identities import removal_of
from station.play.owed import given_now


@dataclass
class Removal:
    effects: list[Effect] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)
    """What it takes away, in sentences for the referee to read first."""


def removal(ids: Collection[str], sheets: Sheets, library: GameLibrary) -> Removal:
    made = Removal([removal_of(id, sheets) for id in ids], [_own_loss(id, sheets) for id in ids])
    gone = set(ids)
    left = {id: fields for id, fields in sheets.items() if id not in gone}
    for id, fields in left.items():
        if kind_of(id) != OWED:
            made.losses += _mentions(id, gone, sheets)
        elif named := gone.intersection(sheets_named(fields["given"].values())):
            if given_now(fields, left, library) is None:
                made.effects.append(Effect("remove", id))
                made.losses.append(f"“{fields['name']}” is called off.")
            else:
                names = " and ".join(sorted(name_of(each, sheets) for each in named))
                made.losses.append(f"“{fields['name']}” goes on without {names}.")
    return made


def _own_loss(id: str, sheets: Sheets) -> str:
    name, fields = name_of(id, sheets), sheets[id]
    if kind_of(id) != CHARACTER:
        return f"The {kind_of(id)} {name} is removed."
    badge = f", badge {fields['badge']}" if "badge" in fields else ""
    chip = ", chip" if CHIP in fields else ""
    return f"{name} is removed, with their numbers{badge}{chip} and link."


def _mentions(id: str, gone: set[str], sheets: Sheets) -> Iterator[str]:
    """The fields of one sheet that name someone who goes, such as a card's holder."""
    for name, value in sheets[id].items():
        if isinstance(value, str) and value in gone:
            who, label = name_of(value, sheets), name.replace("_", " ")
            yield f"{name_of(id, sheets)} loses its {label}, {who}."
        elif kind_of(id) == JOB and name.endswith("_gauges"):
            gauges = {each: name_of(each, sheets) for each in gone if kind_of(each) == GAUGE}
            for move in moves_in(str(value)) if gauges else ():
                if gauge_called(move.gauge, gauges):
                    yield f"{name_of(id, sheets)} no longer does {move}."
        elif isinstance(value, list) and kind_of(id) == JOB:
            verb = name.split("_")[-1]  # Needs, opens or closes.
            for each in sorted(gone.intersection(sheets_named(value))):
                yield f"{name_of(id, sheets)} no longer {verb} {name_of(each, sheets)}."
