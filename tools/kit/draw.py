"""Draw the kit's wiring diagrams and pictures, and make its printable parts: `make kit`.

Each drawing and part carries the fingerprint of its source, so a test can tell that it is current
whichever versions of Graphviz and OpenSCAD made it.
"""

import hashlib
import json
import subprocess
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops, ImageOps
from PIL.PngImagePlugin import PngInfo
from wireviz import wireviz

ROOT = Path(__file__).parents[2]
BUILDS = ROOT / "hardware/builds"
ENCLOSURE = ROOT / "hardware/enclosure"
STL = ENCLOSURE / "stl"
PICTURES = ROOT / "hardware/pictures"
GROUND = "#f8f8f8"
"""The background of the colour scheme that the pictures use."""
NAMES = ("workstation", "table", "booth")

PARTS = {
    **{part: ("tray", {"part": part}) for part in ("tray", "mast", "head")},
    **{part: ("chute", {"part": part}) for part in ("chute", "gate")},
    **{
        f"{build}-{part}": ("panel", {"part": part, "build": build})
        for build in NAMES
        for part in ("panel", "case")
    },
}
VIEWS = {
    **{build: ("0,0,90,60,0,20,950", {"build": build}) for build in NAMES},
    "chute": ("10,0,45,70,0,22,480", {"view": "chute"}),
    "head": ("0,15,0,50,0,60,300", {"view": "head"}),
}


def fingerprint(source: str) -> str:
    return f"source {hashlib.sha256(source.encode()).hexdigest()[:16]}"


def wiring_source(build: str) -> str:
    files = (BUILDS / "parts.yml", BUILDS / build / "wiring.yml")
    return "".join(file.read_text(encoding="utf-8") for file in files)


def enclosure_source() -> str:
    return "".join(file.read_text(encoding="utf-8") for file in sorted(ENCLOSURE.glob("*.scad")))


def stl_header(name: str) -> bytes:
    """The first 80 bytes of a binary STL are free text."""
    source = fingerprint(enclosure_source() + json.dumps(PARTS[name]))
    return f"Dice Station {name}, {source}".encode().ljust(80)


def harness(source: str) -> Any:
    return wireviz.parse(source, return_types="harness")


def openscad(model: str, output: Path, settings: dict[str, Any], *options: str) -> None:
    defines = [f"-D{name}={json.dumps(value)}" for name, value in settings.items()]
    command = ["openscad", "-q", "--hardwarnings", "-o", str(output), *defines, *options]
    subprocess.run([*command, str(ENCLOSURE / f"{model}.scad")], check=True)


def untangle(wiring: Any) -> None:
    """List each part's pins in the order in which they are wired, so that no wires cross."""
    wires = [wire for cable in wiring.cables.values() for wire in cable.connections]
    ends = [end for w in wires for end in ((w.from_name, w.from_pin), (w.to_name, w.to_pin))]
    for name, part in wiring.connectors.items():
        labels = dict(zip(part.pins, part.pinlabels, strict=False))
        part.pins = list(dict.fromkeys(pin for owner, pin in ends if owner == name))
        part.pinlabels = [labels[pin] for pin in part.pins] if labels else []


def draw_wiring(build: str) -> None:
    source = wiring_source(build)
    wiring = harness(source)
    untangle(wiring)
    graph = wiring.graph
    graph.attr(ranksep="0.6", pad="0.2")
    svg = graph.pipe(format="svg", encoding="utf-8")
    (BUILDS / build / "wiring.svg").write_text(f"{svg}<!-- {fingerprint(source)} -->\n", "utf-8")


def draw_picture(name: str) -> None:
    camera, settings = VIEWS[name]
    path = PICTURES / f"{name}.png"
    options = (f"--camera={camera}", "--imgsize=2400,1800", "--colorscheme=Tomorrow")
    openscad("scene", path, settings, *options)
    picture = Image.open(path).convert("RGB")
    drawn = ImageChops.difference(picture, Image.new("RGB", picture.size, GROUND)).getbbox()
    picture = ImageOps.expand(picture.crop(drawn), 60, GROUND)
    picture.thumbnail((900, 520), Image.Resampling.LANCZOS)  # OpenSCAD does not smooth its edges.
    note = PngInfo()
    note.add_text("Comment", fingerprint(enclosure_source()))
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True, pnginfo=note)


def make_part(name: str) -> None:
    model, settings = PARTS[name]
    path = STL / f"{name}.stl"
    openscad(model, path, settings, "--export-format=binstl")
    header = stl_header(name)
    path.write_bytes(header + path.read_bytes()[len(header) :])


def main() -> None:
    for build in NAMES:
        draw_wiring(build)
    for name in VIEWS:
        draw_picture(name)
    for name in PARTS:
        make_part(name)


if __name__ == "__main__":
    main()
