"""Whether a station still waits for its first choices. It plays just the same while it does."""

from station.app.settings.config_file import ConfigFile
from station.store.journal import Journal

NOTE = "set-up"


def is_new(journal: Journal, file: ConfigFile) -> bool:
    return not (file.written_by_hand or journal.note(NOTE))


def mark_set_up(journal: Journal) -> None:
    if not journal.note(NOTE):
        journal.commit(notes={NOTE: True})
