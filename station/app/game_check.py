"""Finding mistakes in loaded games by trying each procedure. `check` and the console share it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.dry_run import dry_run
from rules.effects import Sheets
from rules.errors import BadInput
from rules.library import TABLES, GameLibrary
from rules.table_checks import unreached_rows
from rules.wording import counted


@dataclass
class Findings:
    faults: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """What was tried and what could not be. None of these stops a game from being played."""


def check_games(library: GameLibrary, names: Sequence[str]) -> Findings:
    found = Findings()
    for name in names:
        try:
            library.game(name)
        except BadInput as problem:
            found.faults.append(str(problem))
    if not found.faults:
        sheets = library.starting_sheets(samples=True)
        for name in names:
            _try_game(library, name, sheets, found)
    return found


def _try_game(library: GameLibrary, name: str, sheets: Sheets, found: Findings) -> None:
    runs = {each.name: dry_run(each, sheets) for each in library.procedures(name)}
    faults = [] if runs else [f"{name} has no procedures. Mark a function with @game.procedure."]
    for procedure, run in runs.items():
        for fault, given in run.faults.items():
            typed = (f"{k}={v[0] if isinstance(v, list) else v}" for k, v in given.items())
            faults.append(f"{fault} (in {' '.join([procedure, *typed])})")
    for rows in unreached_rows(library) if name == TABLES else ():
        (faults if rows.is_fault else found.remarks).append(rows.message)
    found.faults += faults
    if not faults and not (name == TABLES and library.table_faults):
        played = counted(sum(bool(run.finished) for run in runs.values()), "procedure")
        found.remarks.append(f"{name}: no faults found in {played}")
    for procedure, run in runs.items():
        if not run.finished and not run.faults:
            reason = run.refusal or "It is too large."
            found.remarks.append(f"  {procedure} could not be tried on the sample sheets: {reason}")
