"""`dicestation teach`: learn one table's dice or beads from labelled photographs."""

from pathlib import Path
from typing import Annotated

import typer

from rules.errors import BadInput


def teach(
    labels: Annotated[
        Path, typer.Argument(metavar="LABELS.jsonl", help="One line for each photograph.")
    ],
    profile: Annotated[
        Path, typer.Option(metavar="DIR", help="The profile to make, or to add to.")
    ],
) -> None:
    """Learn one table's dice or beads from a few labelled photographs."""
    from station.cli.progress import with_progress
    from station.vision import pictures, teaching
    from station.vision.labels import read_labels
    from station.vision.profile import Profile, ProfileChange

    lines = read_labels(labels)
    taught = before = Profile.load(profile)
    passed_over = []
    for label in with_progress(lines, "Learning"):
        frame = pictures.load(labels.parent / label.file)
        try:
            taught = teaching.teach_label(taught, frame, label)
        except teaching.NotSeen as problem:
            passed_over.append(f"{label.file}: {problem}")
        except BadInput as problem:
            raise BadInput(f"{label.file}: {problem}") from problem
    if len(passed_over) == len(lines):
        raise BadInput(f"Nothing was learnt. {passed_over[0]}")
    taught = ProfileChange.between(before, taught).store(profile)
    for reason in passed_over:
        typer.echo(f"Left out {reason}", err=True)
    typer.echo(f"Learnt from {len(lines) - len(passed_over)} of {len(lines)} photographs.")
    typer.echo(f"{profile} now knows {teaching.summary(taught)}.")
