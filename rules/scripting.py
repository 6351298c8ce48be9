"""Playing a procedure, and its odds, from a script. Nothing is stored."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from rules.errors import BadInput
from rules.library import GameLibrary, SampleSheets
from rules.odds import PATIENCE, odds
from rules.play import Play
from rules.table import Outcome


def outcome_of(
    procedure: str,
    given: Mapping[str, Any] | None = None,
    answers: Iterable[str] = (),
    *,
    games: str | Path | None = None,
) -> Outcome:
    """How a procedure ends with these answers. `BadInput` if they do not fit it, or run out."""
    play, sheets = _begun(procedure, given, games)
    for answer in answers:
        play = play.answering(answer)
    progress = play.replay(sheets)
    if progress.question:
        raise BadInput(f"Another answer is needed: {progress.question.prompt}")
    assert progress.outcome
    return progress.outcome


def odds_of(
    procedure: str,
    given: Mapping[str, Any] | None = None,
    *,
    assume: Mapping[str, str] | None = None,
    games: str | Path | None = None,
    patience: float = PATIENCE,
) -> list[tuple[Fraction, Mapping[str, Any]]]:
    """The exact chance of each outcome's facts, likeliest first."""
    play, sheets = _begun(procedure, given, games)
    return [(end.p, end.facts) for end in odds(play, sheets, assume, patience)]


def _begun(
    procedure: str, given: Mapping[str, Any] | None, games: str | Path | None
) -> tuple[Play, SampleSheets]:
    library = GameLibrary(Path(games) if games else None)
    sheets = SampleSheets(library)
    return library.procedure(procedure).begin(given or {}, sheets), sheets
