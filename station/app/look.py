"""How the pages look: the `look` section of the configuration."""

from typing import Annotated, Literal

from pydantic import Field, FilePath

from rules.yamlfile import Settings

Theme = Literal["dark", "light", "terminal", "deep-sea", "parchment"]
"""Each has a style sheet of that name in `station/web/static/themes`."""
EventName = Annotated[str, Field(max_length=60)]


class LookSettings(Settings):
    theme: Theme = "dark"
    event: EventName = ""
    logo: FilePath | None = None
    sound: bool = False
    """Whether the TV plays a few notes at each result."""
