"""A question as devices see it."""

from dataclasses import asdict
from typing import Any

from rules.questions import Ask


def flat_question(ask: Ask) -> dict[str, Any]:
    """A question as the API and `play --json` send it, with the fields of every kind."""
    return {**asdict(ask), "example": ask.example}
