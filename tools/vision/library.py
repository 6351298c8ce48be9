"""Training scenes, made once and kept on disk so that several stages can share them.

A rendered batch depends only on its kind and number. The files are pickles: open only your own.
"""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tools.vision import decoys, photos
from tools.vision.luck import Luck
from tools.vision.mixed_throws import distant_throw, fancy_throw, mixed_throw
from tools.vision.scenes import Scene, any_draw, any_throw, hard_throw, odd_throw


@dataclass(frozen=True)
class Library:
    photographs: Path
    workshop: Path
    scenes_per_batch: int = 1000
    photos_per_set: int | None = None
    """None for them all."""

    def throws(self, batches: range) -> list[Scene]:
        return self._rendered("throws", any_throw, batches)

    def odd_throws(self, batches: range) -> list[Scene]:
        return self._rendered("odd-throws", odd_throw, batches)

    def hard_throws(self, batches: range) -> list[Scene]:
        return self._rendered("hard-throws", hard_throw, batches)

    def mixed_throws(self, batches: range) -> list[Scene]:
        return self._rendered("mixed-throws", mixed_throw, batches)

    def fancy_throws(self, batches: range) -> list[Scene]:
        """One in four is on a real table."""
        tables = [self.real(name) for name in photos.TRAINING_SETS]

        def render(luck: Luck) -> Scene:
            table = photos.bare_table(luck, luck.choice(tables)) if luck.chance(0.25) else None
            return fancy_throw(luck, table)

        return self._rendered("fancy-throws", render, batches)

    def distant_throws(self, batches: range) -> list[Scene]:
        return self._rendered("distant-throws", distant_throw, batches)

    def empty_tables(self) -> list[Scene]:
        return self._rendered("empty-tables", decoys.empty_table, range(2))

    def draws(self, batches: range) -> list[Scene]:
        return self._rendered("draws", any_draw, batches)

    def draws_on_real_tables(self, batches: range) -> list[Scene]:
        tables = [self.real(name) for name in photos.TRAINING_SETS]

        def render(luck: Luck) -> Scene:
            return any_draw(luck, photos.bare_table(luck, luck.choice(tables)))

        return self._rendered("draws-on-tables", render, batches)

    def real(self, name: str) -> list[Scene]:
        return self._kept(
            name, partial(photos.photographed, self.photographs, name, self.photos_per_set)
        )

    def lurig(self) -> list[Scene]:
        return self._kept("lurig", partial(photos.lurig, self.photographs, self.photos_per_set))

    def all_real(self) -> list[Scene]:
        return [scene for name in photos.TRAINING_SETS for scene in self.real(name)]

    def false_alarms(self, name: str) -> list[Scene]:
        """In a set of photographs, in 'renders', or on 'empty-tables'."""

        def make() -> list[Scene]:
            if name == "renders":
                return decoys.false_alarms(self.throws(range(6)), (1,))
            if name == "empty-tables":
                return decoys.false_alarms(self.empty_tables(), (0.6, 1.3))
            return decoys.false_alarms(self.real(name), (0.35, 0.9))

        return self._kept(f"false-alarms-{name}", make)

    def distant_alarms(self) -> list[Scene]:
        """From far enough away, a dish of dice looks like one die."""
        scenes = self.hard_throws(range(6))
        return self._kept("distant-alarms", partial(decoys.false_alarms, scenes, (0.35, 1)))

    def hidden(self) -> list[Scene]:
        return self._kept("hidden", lambda: decoys.hidden(Luck("hidden"), self.throws(range(6, 9))))

    def _rendered(self, kind: str, render: Callable[[Luck], Scene], batches: range) -> list[Scene]:
        def batch(name: str) -> list[Scene]:
            luck = Luck(name)
            return [render(luck) for _ in range(self.scenes_per_batch)]

        names = [f"{kind}-{number}" for number in batches]
        return [scene for name in names for scene in self._kept(name, partial(batch, name))]

    def _kept(self, name: str, make: Callable[[], list[Scene]]) -> list[Scene]:
        path = self.workshop / f"{name}.pickle"
        if not path.exists():
            draft = path.with_suffix(".draft")
            draft.write_bytes(pickle.dumps(make()))
            draft.replace(path)
        scenes: list[Scene] = pickle.loads(path.read_bytes())
        return scenes
