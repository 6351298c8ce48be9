"""The scenes as they can be played now: under today's rules, with the pieces that are left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.asks import ChanceAsk
from rules.errors import BadInput
from rules.library import GameLibrary
from rules.play import Play
from station.booth.settings import NO_SHEETS, Scene, first_throw
from station.play.clerk import Clerk

NOTE = "booth/scenes/1"


@dataclass(frozen=True)
class Staged:
    scene: Scene
    full: Play
    """As configured."""
    play: Play
    """As staff have lowered it."""
    throw: ChanceAsk
    left_out: bool


class Scenes:
    def __init__(self, clerk: Clerk, scenes: Sequence[Scene]) -> None:
        self._clerk, self._scenes = clerk, scenes
        self._changes: dict[str, dict[str, Any]] = clerk.journal.note(NOTE) or {}
        """By title: the lowered `counts`, and whether the scene is `left_out`."""
        self._library: GameLibrary | None = None
        self._staged: list[Staged] = []
        self.problem: str | None = None

    def all(self) -> list[Staged]:
        if self._library is not self._clerk.library:
            self._library, self._staged, self.problem = self._clerk.library, [], None
            for scene in self._scenes:
                try:
                    self._staged.append(self._stage(scene, self._library))
                except BadInput as problem:
                    self.problem = f"{scene.title}: {problem}"
        return self._staged

    def offered(self) -> list[Staged]:
        return [staged for staged in self.all() if not staged.left_out]

    def playing(self, procedure: str, given: Mapping[str, Any]) -> Scene | None:
        """The scene that these arguments came from, whatever its counts were at the time."""

        def fixed(arguments: Mapping[str, Any], scene: Scene) -> dict[str, Any]:
            return {name: value for name, value in arguments.items() if name not in scene.counts}

        alike = [
            staged
            for staged in self.all()
            if staged.full.procedure.name == procedure
            and staged.full.given.keys() == given.keys()
            and fixed(staged.full.given, staged.scene) == fixed(given, staged.scene)
        ]
        exact = [staged for staged in alike if given in (staged.play.given, staged.full.given)]
        return next((staged.scene for staged in (*exact, *alike)), None)

    def set_count(self, staged: Staged, name: str, count: int) -> None:
        _lowered(staged.full, {**staged.play.given, name: count})
        counts = self._changes.get(staged.scene.title, {}).get("counts", {})
        self._change(staged, counts={**counts, name: count})

    def leave_out(self, staged: Staged, left_out: bool) -> None:
        self._change(staged, left_out=left_out)

    def _change(self, staged: Staged, **change: Any) -> None:
        title = staged.scene.title
        changes = {**self._changes, title: {**self._changes.get(title, {}), **change}}
        self._clerk.journal.commit(notes={NOTE: changes})
        self._changes, self._library = changes, None

    def _stage(self, scene: Scene, library: GameLibrary) -> Staged:
        full, changes = scene.in_full(library), self._changes.get(scene.title, {})
        counts = {
            name: min(count, full.given[name])
            for name, count in changes.get("counts", {}).items()
            if name in scene.counts
        }
        try:
            play = _lowered(full, counts)
        except BadInput:  # The scene has been rewritten since, and those counts no longer fit it.
            play = full
        left_out = changes.get("left_out", False)
        throw = first_throw(play).describe()
        assert isinstance(throw, ChanceAsk)
        return Staged(scene, full, play, throw, left_out)


def _lowered(full: Play, counts: Mapping[str, Any]) -> Play:
    play = replace(full, given=full.procedure.parse({**full.given, **counts}, NO_SHEETS))
    first_throw(play)
    return play
