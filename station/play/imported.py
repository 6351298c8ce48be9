"""What a station remembers of its imports. It is apart from the readers, which load on demand."""

from rules.effects import Effect, Fields
from rules.spelling import SPELLINGS

IMPORTED = "event/roster"
"""The sheet that holds, under the id of each imported sheet, the fields that its file gave it."""
IMPORTED_JOBS = "event/jobs"
"""The same for a file of jobs, gauges and cards. One that a file has removed has no fields."""
IMPORTED_KEYS = "event/roster-keys"
"""The sheet that holds, under the same ids, fingerprints by which the next file knows each."""
COLUMN_CHOICES = "event/roster-columns"
"""The sheet that holds what the organiser said that each file's columns are for."""
FOR_THE_NEXT_FILE = (IMPORTED_KEYS, COLUMN_CHOICES, SPELLINGS)
"""These are about files and not about play, so a new run keeps them as they are."""


def effects_between(id: str, before: Fields | None, after: Fields) -> list[Effect]:
    if before is None:
        return [Effect("create", id, value=dict(after))]
    changed = (name for name in {**before, **after} if before.get(name) != after.get(name))
    return [Effect("set", id, name, after.get(name)) for name in changed]
