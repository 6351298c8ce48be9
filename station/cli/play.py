"""`dicestation play`: one procedure, with nothing stored."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rules.asks import Ask, ChoiceAsk, DiceAsk, flat_question
from rules.errors import BadInput
from station.cli.options import (
    AsJson,
    GamesOption,
    GivenArguments,
    ProcedureName,
    pairs,
    print_json,
)

if TYPE_CHECKING:
    from rules.table import Outcome

TONE_COLOURS = {"success": "green", "failure": "red", "alarm": "yellow", "neutral": None}
Answers = Annotated[
    list[str] | None,
    typer.Option(metavar="TEXT", help="The next answer, or @FILE for a photograph of it."),
]
ProfileFolder = Annotated[
    Path | None,
    typer.Option(exists=True, file_okay=False, help="What `teach` learnt, for photographs."),
]


def play(
    procedure: ProcedureName,
    settings: GivenArguments = None,
    answer: Answers = None,
    profile: ProfileFolder = None,
    games: GamesOption = None,
    as_json: AsJson = False,
) -> None:
    """Play one procedure and store nothing. On a terminal, it asks for missing answers."""
    from rules.library import GameLibrary, SampleSheets

    library = GameLibrary(games)
    sheets = SampleSheets(library)
    current = library.procedure(procedure).begin(pairs(settings), sheets)
    progress = current.replay(sheets)
    waiting = list(answer or ())
    lines_shown = 0
    while True:
        if not as_json:
            for line in progress.lines[lines_shown:]:
                print(line)
            lines_shown = len(progress.lines)
        asking = not waiting
        if asking and not (progress.question and sys.stdin.isatty() and not as_json):
            break
        text = _prompt(progress.question) if asking else waiting.pop(0)
        try:
            if text.startswith("@") and progress.question:
                text = _from_photograph(Path(text[1:]), progress.question, profile)
            answered = current.answering(text)
            question, progress, current = progress.question, answered.replay(sheets), answered
        except BadInput as problem:
            if not asking:
                raise BadInput(f"Answer {len(current.answers) + 1}: {problem}") from problem
            typer.secho(str(problem), fg="red", err=True)
            continue
        if question and not asking and not as_json:
            shown = "(secret)" if question.secret_to else progress.answered[-1][1]
            typer.secho(f"{question.prompt} > {shown}", dim=True)

    if progress.outcome:
        _print_outcome(progress.outcome, progress.confided, as_json)
    elif progress.question:
        _print_next(progress.question, as_json)


def _print_outcome(outcome: "Outcome", confided: Sequence[str], as_json: bool) -> None:
    if as_json:
        print_json({"done": True, "outcome": outcome.facts})
        return
    typer.secho(outcome.headline, fg=TONE_COLOURS[outcome.tone], bold=True)
    for line in confided:
        print(f"For the referee: {line}")


def _print_next(question: Ask, as_json: bool) -> None:
    flat = flat_question(question)
    example = flat.pop("example")
    if as_json:
        print_json({"done": False, "question": flat})
    else:
        asked = f"{question.prompt}. {flat['note']}".strip()
        print(f'Next: {asked} Add an answer, as in --answer "{example}".')


def _prompt(question: Ask | None) -> str:
    assert question
    if isinstance(question, DiceAsk) and question.note:
        print(question.note)
    how = f"such as {question.example}"
    if isinstance(question, ChoiceAsk):
        how = "/".join(question.names)
    text: str = typer.prompt(f"{question.prompt} ({how})", hide_input=bool(question.secret_to))
    return text.strip()


def _from_photograph(path: Path, question: Ask, folder: Path | None) -> str:
    from station.vision.answers import answer_from
    from station.vision.pictures import load
    from station.vision.profile import Profile

    frame = load(path)
    profile = Profile.load(folder).for_picture(frame) if folder else None
    sighting = answer_from(frame, question, profile)
    if sighting.doubt:
        raise BadInput(f"Not sure of {path}: {sighting.doubt}")
    return sighting.text
