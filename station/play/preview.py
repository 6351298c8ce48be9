"""What a correction, a force or an undo would do, for the referee to see before it is done."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.effects import Sheets
from station.play.clerk import Clerk
from station.play.corrections import Replayed, Revision, drafts_of
from station.slow import Slow
from station.store.history import History
from station.store.records import AnyRecord, Ended, is_a

MOST_LISTED = 50


@dataclass(frozen=True)
class SheetChange:
    """One field, before and after. With no `field`, the sheet itself comes or goes."""

    sheet: str
    name: str
    field: str
    before: object
    after: object


@dataclass(frozen=True)
class ResultLine:
    id: str
    title: str
    headline: str


@dataclass(frozen=True)
class Preview:
    headline: str | None
    """How the roll would end. None for an undo, and while another throw is needed."""
    asks: str | None
    """The throw that is needed first. Until it is made, nothing changes."""
    changes: Sequence[SheetChange] = ()
    lost: Sequence[ResultLine] = ()
    """The first of the later results that would go or, with `asks`, that might."""
    lost_count: int = 0
    restored: Sequence[ResultLine] = ()


def preview(clerk: Clerk, revision: Revision) -> Slow[Preview]:
    journal, now = clerk.journal, clerk.journal.history()
    turn = revision.turn if isinstance(revision, Replayed) else None
    if turn and turn.progress.question:
        at_risk = [each.id for each in journal.caused_by(str(turn.replaces))]
        lost = [id for id in at_risk if id not in now.undone]
        return Preview(None, turn.progress.question.prompt, (), _lines(clerk, lost), len(lost))
    drafts = drafts_of(clerk, revision)
    then = journal.history_if(*drafts)
    sheets = yield from clerk.fold.under(then)
    result = drafts[-1] if turn else None
    if result and result.id not in then.first_versions:  # An open roll, which comes last.
        sheets.fold_in(result.change)
    lost = [id for id in _gone(now, then) if all(id != draft.about for draft in drafts[:1])]
    return Preview(
        result.body.headline if is_a(result, Ended) else None,
        None,
        tuple(differences(clerk.sheets, sheets.true)),
        _lines(clerk, lost),
        len(lost),
        _lines(clerk, _gone(then, now)),
    )


def differences(before: Sheets, after: Sheets) -> Iterator[SheetChange]:
    for id in {**before, **after}:
        old, new = before.get(id), after.get(id)
        if old == new:
            continue
        name = str((new or old or {}).get("name", id.partition("/")[2]))
        if old is None or new is None:
            yield SheetChange(id, name, "", old is not None, new is not None)
        else:
            changed = (field for field in {**old, **new} if old.get(field) != new.get(field))
            yield from (SheetChange(id, name, f, old.get(f), new.get(f)) for f in changed)


def _gone(before: History, after: History) -> list[str]:
    """The records that count in one history, and have no version that counts in the other."""
    return [id for id in after.undone - before.undone if after.standing_version(id) is None]


def _lines(clerk: Clerk, ids: Sequence[str]) -> list[ResultLine]:
    found: list[AnyRecord] = [record for id in ids if (record := clerk.journal.find(id))]
    results = [record for record in sorted(found, key=lambda r: r.order) if is_a(record, Ended)]
    return [ResultLine(r.id, r.body.title, r.body.headline) for r in results[:MOST_LISTED]]
