"""Binds a journal to one event, so that a station from an earlier one cannot sync into this.

A journal belongs to an event once it has met another station there, and not before: until then,
the name may be a misprint.
"""

from station.store.journal import Journal
from station.store.queries import JournalReader

NOTE = "event"


def other_event(journal: JournalReader, event: str) -> str | None:
    """The event that the journal's records belong to, unless it is this one."""
    noted: str | None = journal.note(NOTE)
    return noted if noted != event and journal.last_position() else None


def join(journal: Journal, event: str) -> None:
    if journal.note(NOTE) != event:
        journal.commit(notes={NOTE: event})
