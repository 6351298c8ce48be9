"""Rebuild the four shipped networks from nothing but fonts and the training photographs.

    python -m tools.vision.rebuild PHOTOS WORKSHOP [STAGE ...] [--rehearse]

Every stage is seeded by its name, and keeps its result in WORKSHOP, so a stopped run resumes.
"""

import argparse
import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import torch
from torch import nn

from station.vision import networks
from tools.vision import decoys
from tools.vision.batches import Diet, finder_batch
from tools.vision.library import Library
from tools.vision.luck import Luck
from tools.vision.nets import Faces, Finder, Polyhedra, export, inherit, meet_halfway
from tools.vision.training import train
from tools.vision.whole_dice import cubes, only, whole_dice_batch

SHIPPED = networks.FOLDER
NETS: dict[str, Callable[[], nn.Module]] = {
    "dice": Finder,
    "faces": Faces,
    "polyhedra": Polyhedra,
    "beads": Finder,
}
REAL_SHARES = {"byler": 0.07, "matteop": 0.04, "epanemu": 0.03}


@dataclass(frozen=True)
class Stage:
    name: str
    network: str
    steps: int
    rate: float
    diet: Callable[[Library], Diet]
    start: str | None = None
    """The earlier stage whose weights this one goes on from."""
    inherits: str | None = None
    """Or the network whose latest export it goes on from, which needs no earlier weights."""


def _first_throws(library: Library) -> Diet:
    return [(library.throws(range(14)), 1)]


def _first_draws(library: Library) -> Diet:
    return [(library.draws(range(8)), 1)]


def _throws(library: Library) -> Diet:
    real = [(library.real(name), share) for name, share in REAL_SHARES.items()]
    return [(library.throws(range(14)) + library.odd_throws(range(14)), 0.86), *real]


def _faces(library: Library) -> Diet:
    alarms = [scene for name in (*REAL_SHARES, "renders") for scene in library.false_alarms(name)]
    return [*_throws(library), (alarms, 0.1), (library.hidden(), 0.05)]


def _hard_throws(library: Library) -> Diet:
    return [*_throws(library), (library.hard_throws(range(10)), 0.5)]


def _hard_faces(library: Library) -> Diet:
    return [
        *_faces(library),
        (library.hard_throws(range(10)), 0.5),
        (library.distant_alarms(), 0.06),
    ]


def _draws(library: Library) -> Diet:
    return [
        (library.draws(range(18)), 0.85),
        (library.draws_on_real_tables(range(2)), 0.11),
        (decoys.beadless(library.all_real()), 0.04),
    ]


def _first_polyhedra(library: Library) -> Diet:
    return [(library.mixed_throws(range(8)), 1)]


def _every_die(library: Library) -> Diet:
    return [
        (library.mixed_throws(range(1)) + library.distant_throws(range(2)), 0.36),
        (library.empty_tables(), 0.04),
        (library.odd_throws(range(1)) + library.hard_throws(range(1)), 0.36),
        *((library.real(name), share) for name, share in REAL_SHARES.items()),
        (library.lurig(), 0.06),
    ]


def _polyhedra(library: Library) -> Diet:
    mixed = library.mixed_throws(range(17))
    others = cubes(library.odd_throws(range(1)) + library.hard_throws(range(1)))
    return [
        (mixed, 0.55),
        (only(mixed + others, "logo"), 0.16),
        (library.lurig(), 0.2),
        (others, 0.04),
        (cubes(library.all_real()), 0.03),
        ([scene for name in REAL_SHARES for scene in library.false_alarms(name)], 0.08),
        (library.false_alarms("empty-tables"), 0.12),
        (library.draws(range(1)), 0.02),
    ]


def _fancy_polyhedra(library: Library) -> Diet:
    fancy = library.fancy_throws(range(16))
    return [
        *((scenes, share * 0.55) for scenes, share in _polyhedra(library)),
        (fancy, 0.6),
        (only(fancy, "logo", "dF"), 0.1),
        (only(fancy + library.mixed_throws(range(17)), "d4"), 0.12),
    ]


STAGES = (
    Stage("dice-1", "dice", 3000, 4e-3, _first_throws),
    Stage("faces-1", "faces", 3000, 4e-3, _first_throws),
    Stage("beads-1", "beads", 3000, 3e-3, _first_draws, "dice-1"),
    Stage("faces-2", "faces", 10_000, 3e-3, _faces, "faces-1"),
    Stage("dice-2", "dice", 9000, 3e-3, _throws, "dice-1"),
    Stage("beads-2", "beads", 11_000, 3e-3, _draws, "beads-1"),
    Stage("faces-3", "faces", 8000, 2e-3, _hard_faces, "faces-2"),
    Stage("dice-3", "dice", 8000, 2e-3, _hard_throws, "dice-2"),
    Stage("polyhedra-1", "polyhedra", 4000, 3e-3, _first_polyhedra, inherits="faces"),
    Stage("dice-4", "dice", 1000, 7e-4, _every_die, inherits="dice"),
    Stage("polyhedra-2", "polyhedra", 5000, 2e-3, _polyhedra, "polyhedra-1"),
    Stage("polyhedra-3", "polyhedra", 8000, 1.6e-3, _fancy_polyhedra, "polyhedra-2"),
)


def run(stage: Stage, library: Library) -> None:
    luck = Luck(stage.name)
    torch.manual_seed(luck.getrandbits(32))
    net, weights = NETS[stage.network](), library.workshop / f"{stage.name}.pt"
    if not weights.exists():
        print(stage.name, flush=True)
        diet = stage.diet(library)
        if library.photos_per_set:  # In a rehearsal, the networks cannot label any photographs.
            diet = [(scenes, share) for scenes, share in diet if scenes]
        if stage.inherits:
            batch = finder_batch if isinstance(net, Finder) else whole_dice_batch
            sample = torch.from_numpy(batch(luck, diet, 128)[0])
            inherit(net, library.workshop / f"{stage.inherits}.onnx", sample)
        if stage.start:
            net.load_state_dict(torch.load(weights.with_stem(stage.start)))
        train(net, diet, luck, stage.steps, stage.rate, weights.with_suffix(".draft"))
        torch.save(net.state_dict(), weights)
    net.load_state_dict(torch.load(weights))
    exported = library.workshop / f"{stage.network}.onnx"
    earlier = exported.read_bytes() if stage.inherits == stage.network else None
    export(net, exported)
    if earlier:
        meet_halfway(earlier, exported)
    networks.network.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the reader's networks.")
    parser.add_argument("photos", type=Path, help="the folder that holds byler.jsonl and the rest")
    parser.add_argument("workshop", type=Path, help="a folder for scenes and weights")
    parser.add_argument("stages", nargs="*", help="run only these, and ship nothing")
    parser.add_argument(
        "--rehearse", action="store_true", help="run every stage for a moment, and ship nothing"
    )
    arguments = parser.parse_args()
    if strange := set(arguments.stages) - {stage.name for stage in STAGES}:
        parser.error(f"there is no stage called {min(strange)}")
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    library, destination = Library(arguments.photos, arguments.workshop), SHIPPED
    if arguments.rehearse:
        library = Library(arguments.photos, arguments.workshop / "rehearsal", 3, 2)
        destination = arguments.workshop
    library.workshop.mkdir(parents=True, exist_ok=True)
    networks.FOLDER = library.workshop  # later stages use the earlier ones to label photographs
    for stage in STAGES:
        if stage.name in arguments.stages or not arguments.stages:
            run(replace(stage, steps=2) if arguments.rehearse else stage, library)
    if not arguments.stages:
        for name in NETS:
            shutil.copy(library.workshop / f"{name}.onnx", destination)


if __name__ == "__main__":
    main()
