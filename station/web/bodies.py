"""What the JSON bodies of all requests have in common."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Reason = Annotated[str, Field(max_length=200)]


class Body(BaseModel):
    """An unknown key is refused, so that a misspelt one is not silently ignored."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
