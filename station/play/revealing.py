"""What the referee can do with a secret result: reveal it to the room, or put it away."""

from rules.effects import OWED, Effect, kind_of
from station.errors import Conflict
from station.play.clerk import Clerk
from station.play.secrecy import UNSEEN
from station.store.records import Edited, Ended, Secrecy, is_a


def reveal(clerk: Clerk, record_id: str) -> None:
    """Make its effects and the rolls still owed for it public, and show it if no roll is open."""
    journal, sheets = clerk.journal, clerk.fold.sheets
    record = journal.record(record_id)
    if record.change.secrecy != UNSEEN or record.id in journal.undone():
        raise Conflict("That is not a secret that still stands.")
    if journal.is_revealed(record.id):
        raise Conflict("That is revealed already.")
    touched = dict.fromkeys((effect.sheet, effect.field) for effect in record.effects)
    secrecy = Secrecy(discloses=tuple(each for each in touched if sheets.is_secret(*each)))
    unhide = [
        Effect("set", id, "hidden", False)
        for id, field in touched
        if not field and kind_of(id) == OWED and sheets.true.get(id, {}).get("hidden")
    ]
    what = record.body.title if is_a(record, Ended) else "a secret call"
    body = Edited(reason=f"Revealed {what}", secrecy=secrecy)
    clerk.accept([journal.draft(body, unhide, about=record.id)])
    if is_a(record, Ended) and not clerk.public_turn:
        clerk.show(record, hidden=False)
    put_away(clerk, record.id)


def put_away(clerk: Clerk, record_id: str) -> None:
    """Take it off the referee's screen. It stays in the log."""
    if (closing := clerk.hidden_closing) and closing.record.id == record_id:
        clerk.put_away(record_id, hidden=True)
