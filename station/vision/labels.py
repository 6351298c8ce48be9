"""Labels files: one JSON object a line, saying what a photograph shows.

Keys that are not known here are ignored, since published sets carry their own.
"""

from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from rules.errors import BadInput
from rules.pieces import Role
from station.vision.profile import Area, first_problem

MOST_BYTES = 5_000_000
MOST_PIECES = 200
NOT_JSON = 'each line must be one whole JSON object, such as {"file": "a.jpg", "faces": [3, 5]}'
Fraction = Annotated[float, Field(ge=-0.5, le=1.5)]
"""Published boxes often hang a little over the picture's edge."""


class Label(BaseModel):
    file: str = Field(min_length=1, pattern=r"^[^\x00]*$")
    faces: list[int] | None = Field(default=None, max_length=MOST_PIECES)
    boxes: list[tuple[int, Fraction, Fraction, Fraction, Fraction]] | None = None
    counts: dict[str, Annotated[int, Field(ge=0, le=MOST_PIECES)]] | None = None
    role: Role | None = None
    area: Area | None = None
    die: str | None = None
    pose: str | None = None
    """Frames of one video of a die at rest have one pose."""

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if self.faces is None and self.boxes:
            self.faces = [box[0] for box in self.boxes]
        if self.faces is None and self.counts is None and not (self.role or self.area):
            raise ValueError("give the dice's 'faces', or the beads' 'counts'")
        if self.counts is not None and (self.faces is not None or self.role):
            raise ValueError("a photograph teaches dice or beads, not both")
        if self.boxes and sorted(box[0] for box in self.boxes) != sorted(self.faces or ()):
            raise ValueError("'boxes' and 'faces' list different dice")
        return self


def read_labels(path: Path) -> list[Label]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise BadInput(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error
    if len(text) > MOST_BYTES:
        raise BadInput(f"{path} is larger than {MOST_BYTES // 10**6} MB.")
    labels = []
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            if line.strip():
                labels.append(Label.model_validate_json(line))
        except ValidationError as error:
            is_json = error.errors()[0]["type"] != "json_invalid"
            problem = first_problem(error) if is_json else NOT_JSON
            raise BadInput(f"{path}, line {number}: {problem}.") from error
    if not labels:
        raise BadInput(f"{path} lists no photographs.")
    return labels
