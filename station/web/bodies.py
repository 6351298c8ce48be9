"""What the JSON bodies of all requests have in common."""

import re
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic_core import PydanticCustomError

UNSTORABLE = "unstorable"
"""The type of the validation errors below, whose messages stand alone."""
HALF_A_CHARACTER = re.compile(r"[\ud800-\udfff]")
DEEPEST = 16
LARGEST_NUMBER = 2**53
"""Past this, a browser's numbers are not exact."""

Reason = Annotated[str, Field(max_length=200)]


class Body(BaseModel):
    """An unknown key is refused, so that a misspelt one is not silently ignored."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _storable(cls, sent: object) -> object:
        _check(sent, DEEPEST)
        return sent


class RecordBody(Body):
    record: str


def _check(value: object, levels_left: int) -> None:
    """Refuse what Python's JSON reader lets in, but the journal or a reply could not hold."""
    match value:
        case dict() | list() if not levels_left:
            raise PydanticCustomError(UNSTORABLE, "The JSON is nested too deeply.")
        case dict():
            _check([*value, *value.values()], levels_left)
        case list():
            for each in value:
                _check(each, levels_left - 1)
        case int() | float() if not abs(value) <= LARGEST_NUMBER:  # NaN fails any comparison.
            raise PydanticCustomError(UNSTORABLE, "A number in the JSON is too large, or is NaN.")
        case str() if HALF_A_CHARACTER.search(value):
            raise PydanticCustomError(UNSTORABLE, "The JSON holds half of a Unicode character.")
