"""Setting a file of jobs against the sheets in play. As with a roster, progress is kept."""

from dataclasses import replace

from rules.effects import Effect, Fields, Sheets, kind_of, name_of
from station.play.imported import IMPORTED_JOBS, effects_between
from station.play.removing import removal
from station.play.unoffered import unoffered
from station.rosters.choices import remembering
from station.rosters.jobs import JobFields
from station.rosters.merging import Plan, change_to, losses_of, merged
from station.rosters.roster import Roster


def plan_jobs(
    roster: Roster,
    known: JobFields,
    sheets: Sheets,
    *,
    remove_missing: bool = False,
) -> Plan:
    """What importing would do."""
    made, imported = Plan(), sheets.get(IMPORTED_JOBS, {})
    remembered: dict[str, Fields] = {}
    after = dict(sheets)
    for entry in roster.entries:
        id = known.id_of(entry.kind, entry.name)
        # Over a sheet that no earlier import gave, the file has the last word.
        before = imported.get(id) or _as_written(known, id, sheets) if id in sheets else {}
        lasting = {field: value for field, value in before.items() if field not in roster.covered}
        remembered[id] = {k: v for k, v in {**lasting, **entry.fields}.items() if v is not None}
        after[id], notes = merged(known, before, remembered[id], sheets.get(id, {}))
        made.changes.append(change_to(id, replace(entry, fields=after[id]), known, sheets, notes))
        made.effects += effects_between(id, sheets.get(id), after[id])
        made.losses += losses_of(known, id, sheets, after[id])

    listed = {known.id_of(*name.split("/", 1)) for name in roster.named}
    kinds = {entry.kind for entry in roster.entries}
    missing = [id for id in sheets if kind_of(id) in kinds and id not in listed]
    made.missing = [name_of(id, sheets) for id in missing]
    if remove_missing:
        removed = removal(missing, sheets, known.library)
        made.effects += removed.effects
        made.losses += removed.losses
        remembered |= {id: {} for id in missing}
        after = {id: fields for id, fields in after.items() if id not in missing}
    made.warnings = [str(each) for each in unoffered(after) if each.id in listed]
    if news := {id: fields for id, fields in remembered.items() if imported.get(id) != fields}:
        made.effects.append(Effect("create", IMPORTED_JOBS, value=news))
    made.effects += remembering(roster.columns, sheets)
    return made


def _as_written(known: JobFields, id: str, sheets: Sheets) -> Fields:
    """A sheet without what this run has done to it."""
    library = known.library
    return {
        field: value
        for field, value in sheets[id].items()
        if not library.is_progress(kind_of(id), field) and field not in library.disabling_flags
    }
