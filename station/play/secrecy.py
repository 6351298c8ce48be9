"""What the room learns of the sheets from a result.

A secret roll changes the true sheets and not those that the room knows. A public roll that asks
anything is made with the true numbers, and discloses those that made a difference to it. One that
asks nothing, such as ending a panic, is told as it would be had no secret roll been made.
"""

from collections.abc import Iterator
from dataclasses import replace

from rules.effects import Effect, Sheets, apply
from rules.errors import BadInput
from rules.play import Play, Progress
from station.play.turn import Turn
from station.store.records import Secrecy
from station.store.sheets import FoldedSheets

UNSEEN = Secrecy(apparent=(), discloses=())


def as_told(turn: Turn, sheets: FoldedSheets) -> tuple[Turn, Secrecy | None]:
    """A finished turn with the words that the room may hear, and how it changes what they know."""
    if turn.hidden:
        return turn, UNSEEN
    if sheets.known is None:
        return turn, None
    if not turn.answers and (told := _without_secrets(turn, sheets)):
        return told
    used = tuple(_secrets_used(turn, sheets))
    return turn, Secrecy(discloses=used) if used else None


def _without_secrets(turn: Turn, sheets: FoldedSheets) -> tuple[Turn, Secrecy | None] | None:
    """None if a secret changes how it ends, or what it does to any sheet that holds no secret."""

    def on(secret: bool, progress: Progress) -> list[Effect]:
        return [effect for effect in progress.effects if sheets.is_secret(effect.sheet) == secret]

    play, played = replace(turn.play, seen={}), turn.progress
    told = _replayed(play, sheets.public)
    if not (told and told.outcome and played.outcome):
        return None
    if (told.outcome.headline, on(False, told)) != (played.outcome.headline, on(False, played)):
        return None
    whole = _replayed(play, sheets.true)  # It also sees, and so can call off, secret owed rolls.
    effects = [*on(False, told), *on(True, whole if whole and whole.outcome else played)]
    same = sorted(map(repr, effects)) == sorted(map(repr, told.effects))
    progress = replace(told, effects=told.effects if same else effects, confided=played.confided)
    return replace(turn, progress=progress), None if same else Secrecy(apparent=tuple(told.effects))


def _secrets_used(turn: Turn, sheets: FoldedSheets) -> Iterator[tuple[str, str]]:
    """Each secret field of a named sheet without which the roll would have been told otherwise."""
    for id, fields in turn.named_sheets().items():
        if (known := sheets.public.get(id)) is None:
            yield id, ""
            continue
        for field in {**known, **fields}:
            if sheets.is_secret(id, field):
                seen = dict(turn.play.seen)
                apply(seen, Effect("set", id, field, known.get(field)))
                without = _replayed(replace(turn.play, seen=seen), sheets.public)
                if not without or _words(without) != _words(turn.progress):
                    yield id, field


def _replayed(play: Play, sheets: Sheets) -> Progress | None:
    try:
        return play.replay(sheets)
    except BadInput:
        return None


def _words(progress: Progress) -> object:
    return progress.answered, progress.lines, progress.outcome and progress.outcome.facts
