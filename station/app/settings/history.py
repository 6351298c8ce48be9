"""The settings that a station has had, so that the referee can go back to any of them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from station.disk import write_whole

MOST_KEPT = 10


@dataclass(frozen=True)
class EarlierSettings:
    number: int
    text: str
    games: dict[str, dict[str, Any]]
    """Each game's own settings, such as its bag."""
    faults: list[str] | None
    """The parts that were failing when these were replaced. None if they never ran."""


class SettingsHistory:
    def __init__(self, data: Path) -> None:
        self._path = data / "earlier-settings.json"

    def listed(self) -> list[EarlierSettings]:
        """The latest first."""
        try:
            return TypeAdapter(list[EarlierSettings]).validate_json(self._path.read_bytes())
        except (OSError, ValidationError):
            return []

    def add(self, text: str, games: dict[str, dict[str, Any]], faults: list[str] | None) -> None:
        """However many changes follow, the latest that worked best is never dropped."""
        listed = self.listed()
        added = EarlierSettings(listed[0].number + 1 if listed else 1, text, games, faults)
        listed = [added, *(each for each in listed if (each.text, each.games) != (text, games))]
        best = min(listed, key=lambda each: (each.faults is None, len(each.faults or ())))
        kept = [each for place, each in enumerate(listed) if place < MOST_KEPT or each is best]
        write_whole(self._path, TypeAdapter(list[EarlierSettings]).dump_json(kept), private=True)
