"""The shapes of dice. Every face's plane lies at distance 1 from the centre."""

import itertools
import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from tools.vision.luck import Array

GOLDEN = (1 + math.sqrt(5)) / 2


@dataclass(frozen=True)
class Solid:
    axes: Array
    """For each face, three rows: the print's rightward and downward directions, and the normal."""
    reach: float
    """From the centre to the farthest corner."""
    width: float
    """What the networks call this shape's size: the edge of a cube that reads like it."""
    numeral_height: tuple[float, float]
    numeral_drop: float = 0.0
    """How far below the foot of the normal a numeral is printed."""
    print_reach: float = 1.0
    """How far from its middle a face may be printed."""
    rests_point_up: bool = False

    def pose(self, face: int, spin: float, lean: Array) -> Array:
        """The rotation that shows `face` as the result. A d4's result is the face that is down."""
        over = turn(math.pi * self.rests_point_up, 0, 0)
        pose: Array = turn(-lean[1], lean[0], 0) @ turn(0, 0, spin) @ over @ self.axes[face]
        return pose


def _axes(normals: list[tuple[float, ...]], corners: list[tuple[float, ...]]) -> Array:
    """Frames whose print stands upright towards the nearest of `corners`."""
    faces, points = np.array(normals, float), np.array(corners, float)
    faces /= np.linalg.norm(faces, axis=1, keepdims=True)
    up = points[(faces @ points.T).argmax(axis=1)]
    up -= faces * (up * faces).sum(axis=1, keepdims=True)
    down = -up / np.linalg.norm(up, axis=1, keepdims=True)
    return np.stack([np.cross(down, faces), down, faces], axis=1).astype(np.float32)


def _signed_turns(*point: float) -> list[tuple[float, ...]]:
    """The point with every choice of signs, and its coordinates rotated every way."""
    signed = set(itertools.product(*((value, -value) for value in point)))
    return sorted({one[turn:] + one[:turn] for one in signed for turn in range(3)})


@cache
def solid(sides: int, slope: int = 48) -> Solid:
    """`slope` matters only to the d10, whose makers differ on how pointed it is."""
    octahedron, cube = _signed_turns(1, 0, 0), _signed_turns(1, 1, 1)
    icosahedron = _signed_turns(0, 1, GOLDEN)
    dodecahedron = cube + _signed_turns(0, GOLDEN, 1 / GOLDEN)
    if sides == 6:
        return Solid(_axes(octahedron, _signed_turns(1, 1, 0)), 1.74, 2.0, (0.85, 1.45))
    if sides == 8:
        return Solid(_axes(cube, octahedron), 1.74, 1.75, (0.8, 1.2))
    if sides == 12:
        return Solid(_axes(icosahedron, dodecahedron), 1.26, 1.45, (0.6, 0.85))
    if sides == 20:
        return Solid(_axes(dodecahedron, icosahedron), 1.26, 1.15, (0.42, 0.55))
    out, up = math.sin(math.radians(slope)), math.cos(math.radians(slope))
    kites: list[tuple[float, ...]] = [
        (out * math.cos(k * math.pi / 5), out * math.sin(k * math.pi / 5), up * (-1) ** k)
        for k in range(10)
    ]
    drop = 0.36 - 0.02 * (slope - 45)
    return Solid(_axes(kites, [(0, 0, 1), (0, 0, -1)]), 1.65, 1.7, (0.7, 1.05), drop)


@cache
def tetrahedron() -> Solid:
    normals: list[tuple[float, ...]] = [(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)]
    corners = [tuple(-value for value in normal) for normal in normals]
    return Solid(_axes(normals, corners), 3, 2.7, (0.95, 1.35), 0, 2.1, rests_point_up=True)


@cache
def long_d4() -> Solid:
    """A square bar with rounded ends, which is read on top like any other die."""
    normals: list[tuple[float, ...]] = [(1, 0, 0), (0, 1, 0), (-1, 0, 0), (0, -1, 0)]
    return Solid(_axes(normals, [(0, 0, 1)]), 2.0, 2.3, (1.0, 1.5))


def turn(x: float, y: float, z: float) -> Array:
    """The rotation about an axis whose length is the angle."""
    return cv2.Rodrigues(np.array([x, y, z], np.float32))[0]
