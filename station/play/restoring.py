"""Restoring a backup: adding the records, time served, lessons and files that a station lacks.

Records have the same id everywhere, so a backup can be restored onto a blank card or onto a
station that has played on, and any number of times.
"""

import filecmp
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import IO, Any, Protocol

from rules.errors import BadInput
from rules.wording import counted
from station import disk
from station.errors import Conflict
from station.play.timers import SERVED, with_longer
from station.store.backup import Backup, unpacked
from station.store.journal import Journal
from station.store.queries import JournalReader
from station.store.records import AnyRecord

PROFILE = "profile/profile.json"
RECORDS_AT_ONCE = 500
"""Few enough that a running station answers its keys between two lots."""


class WouldArchive(Conflict):
    """The backup is of a later run, so restoring it would end the game that is in play."""


class Destination(Protocol):
    """A journal to restore into, whether or not a station is running on it."""

    def add_records(self, records: Sequence[AnyRecord]) -> int:
        """Store those that it lacks, and count them."""

    def add_notes(self, notes: Mapping[str, Any]) -> None: ...


@dataclass(frozen=True)
class StoppedStation:
    journal: Journal

    def add_records(self, records: Sequence[AnyRecord]) -> int:
        before = self.journal.last_position()
        # With no snapshot, the next start folds in strides, and never holds all of these at once.
        self.journal.commit(records=records, notes={"snapshot": None})
        return self.journal.last_position() - before

    def add_notes(self, notes: Mapping[str, Any]) -> None:
        self.journal.commit(notes=merged_notes(self.journal, notes))


@dataclass
class Restored:
    records: int = 0
    files: int = 0
    remarks: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        added = f"Added {counted(self.records, 'record')} and {counted(self.files, 'file')}."
        return " ".join([added, *self.remarks])


def restore(
    file: IO[bytes], data: Path, into: Destination, *, code: bool, archive: bool = False
) -> Restored:
    """`code` allows games' Python files, which run with the station's own rights.

    `archive` allows a backup of a later run to put the run in play into the archive.
    """
    restored = Restored()
    try:
        with unpacked(file, data) as backup:
            restored.remarks += _about_runs(backup.journal, data, archive)
            records = backup.journal.records()
            while lot := list(islice(records, RECORDS_AT_ONCE)):
                restored.records += into.add_records(lot)
            into.add_notes(backup.notes)
            for name in backup.files:
                _restore_file(backup, name, data, code, restored)
    except OSError as error:
        raise BadInput(f"Cannot restore into {data}: {error.strerror}.") from error
    return restored


def merged_notes(journal: JournalReader, notes: Mapping[str, Any]) -> dict[str, Any]:
    """The notes that the journal lacks and, for each job, the longer of the two times served."""
    lacked = {key: value for key, value in notes.items() if journal.note(key) is None}
    return lacked | {SERVED: with_longer(journal.note(SERVED) or {}, notes.get(SERVED, {}))}


def _about_runs(backup: JournalReader, data: Path, archive: bool) -> list[str]:
    with closing(JournalReader(data)) as own:
        ours, theirs = own.current_run(), backup.current_run()
        in_play, results = own.last_position() > 0, own.results_by_run().get(ours, 0)
    if int(theirs) < int(ours):
        return [f"The backup ends in run {theirs}, which is in the archive. Run {ours} plays on."]
    if theirs == ours or not in_play:
        return []
    if not archive:
        raise WouldArchive(
            f"That backup is of run {theirs}. Restoring it ends run {ours}, which is in play with "
            f"{counted(results, 'result')}, at every station. Its sheets and jobs go to the "
            "archive, and the roster page can bring them back. Nothing was changed."
        )
    return [f"Run {theirs} is in play. The roster page can bring run {ours} back."]


def _restore_file(backup: Backup, name: str, data: Path, code: bool, restored: Restored) -> None:
    source, target = backup.folder / name, data / name
    if target.exists() and filecmp.cmp(source, target, shallow=False):
        return
    if name == PROFILE:
        _merge_lessons(source.parent, target.parent, restored)
    elif target.exists():
        restored.remarks.append(f"Kept this station's own {name}, which differs.")
    elif name.startswith("games/") and target.suffix.lower() == ".py" and not code:
        restored.remarks.append(f"Left out {name}: restore code from the command line.")
    else:
        disk.make_folder(target.parent)
        disk.replace(source, target)
        restored.files += 1


def _merge_lessons(source: Path, target: Path, restored: Restored) -> None:
    from station.vision.profile import Profile, ProfileChange  # OpenCV is slow to load.

    try:
        theirs, ours = Profile.load(source), Profile.load(target)
        if ours.areas:  # This station knows where its own camera's tray is.
            theirs = theirs.without_areas()
        if added := ProfileChange.between(ours, theirs).added:
            ProfileChange(added=added).store(target)
            restored.remarks.append(f"The camera has {counted(len(added), 'more lesson')}.")
    except BadInput as problem:
        why = str(problem).replace(str(source), "the backup's profile")
        restored.remarks.append(f"Left out the camera's lessons: {why}")
