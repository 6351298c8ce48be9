"""How the pages look: their theme, the event's name and the logo.

The `look` section of the configuration gives them. What the referee chooses on a page is kept in a
note, and overrides the configuration until it is reset, or goes into it at the next save.
"""

from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import Field, FilePath

from rules.yamlfile import Settings
from station.store.journal import Journal

NOTE = "look"

Theme = Literal["dark", "light", "terminal", "deep-sea", "parchment"]
"""Each has a style sheet of that name in `station/web/static/themes`."""
EventName = Annotated[str, Field(max_length=60)]


class LookSettings(Settings):
    theme: Theme = "dark"
    event: EventName = ""
    logo: FilePath | None = None
    sound: bool = False
    """Whether the TV plays a few notes at each result."""


class Look:
    """Any thread may read it, as every open page does often. Change it in the station's loop."""

    def __init__(self, configured: LookSettings, journal: Journal) -> None:
        self._configured, self._journal = configured, journal
        self._note: dict[str, Any] = journal.note(NOTE) or {}

    @property
    def chosen(self) -> dict[str, Any]:
        """What the referee has chosen, as keys of the configuration. The logo is not among them."""
        return {key: value for key, value in self._note.items() if key != "logo"}

    @property
    def chosen_logo(self) -> str | None:
        """A PNG file, in base 64."""
        return self._note.get("logo")

    @property
    def on_show(self) -> LookSettings:
        return self._configured.model_copy(update=self.chosen)

    def choose(self, **choices: object) -> None:
        self._keep(self._note | choices)

    def reset(self, logo: str | None = None, keeping: Collection[str] = ()) -> None:
        """Go back to the configuration, for all but this logo and the choices of these names."""
        kept = {key: value for key, value in self.chosen.items() if key in keeping}
        self._keep(kept | ({"logo": logo} if logo else {}))

    def _keep(self, note: dict[str, Any]) -> None:
        self._journal.commit(notes={NOTE: note})
        self._note = note
