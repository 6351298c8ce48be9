"""The pictures on a screen: outcome marks, keys, dice, beads, tracks, the tray and QR codes.

Each differs from the others in shape, since e-ink has no colour.
"""

from collections.abc import Sequence

from PIL import Image

from rules.table import Picture, Tone
from station.screens.pen import INK, PAPER, Area, Pen, Type
from station.view.model import Spot, Thrown

DARK_BEADS = ("black", "navy", "blue", "brown", "purple")
LIGHT_BEADS = ("white", "clear", "yellow", "gold", "silver", "pink")
"""A bead of any other colour is drawn light if it is its bag's first, and otherwise dark."""
PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""Which places of a three-by-three grid each face fills."""
STROKES = {
    "success": [[(0.27, 0.52), (0.44, 0.69), (0.74, 0.34)]],
    "failure": [[(0.31, 0.31), (0.69, 0.69)], [(0.69, 0.31), (0.31, 0.69)]],
    "alarm": [[(0.5, 0.38), (0.5, 0.62)], [(0.5, 0.8), (0.5, 0.8)]],
    "neutral": [[(0.5, 0.46), (0.5, 0.72)], [(0.5, 0.28), (0.5, 0.28)]],
}


def mark(pen: Pen, area: Area, tone: Tone, colour: int = INK) -> None:
    """A tick in a disc, a cross in a square, a warning triangle, or a plain 'i'."""
    side = min(area.width, area.height)
    box = area.centred(side, side)
    if tone == "alarm":
        apex = box.middle[0], box.top
        pen.draw.polygon(
            [apex, (box.left, box.bottom - 2), (box.right - 1, box.bottom - 2)], colour
        )
    elif tone == "failure":
        pen.draw.rounded_rectangle(box.box, side // 6, colour)
    else:
        pen.draw.ellipse(box.box, colour)
    stroke = max(2, side // 8)
    for points in STROKES[tone]:
        path = [(box.left + x * (side - 1), box.top + y * (side - 1)) for x, y in points]
        pen.draw.line(path, 1 - colour, stroke)
        for end in path:
            pen.draw.circle(end, (stroke - 1) / 2, 1 - colour)


def key(pen: Pen, area: Area, name: str, type: Type, *, filled: bool = True) -> None:
    """A key cap, cut from the left of `area`."""
    side = min(area.height, type.size + max(1, type.size // 3))
    cap = area.cut_left(side).centred(side, side)
    area.cut_left(max(2, side // 3))
    pen.frame(cap, side // 5, fill=INK if filled else PAPER)
    colour = PAPER if filled else INK
    if name == "*":  # A font's asterisk is small and sits high.
        x, y = cap.left + (side - 1) / 2, cap.top + (side - 1) / 2
        for dx, dy in ((0, 1), (0.87, 0.5), (0.87, -0.5)):
            reach = side * 0.28
            ends = [(x - dx * reach, y - dy * reach), (x + dx * reach, y + dy * reach)]
            pen.draw.line([(round(a), round(b)) for a, b in ends], colour, 1 + side // 20)
    else:
        pen.text(cap.inset(-2), name, Type(min(type.size, side - 1), True), "centre", colour)


def pieces(pen: Pen, area: Area, thrown: Thrown) -> None:
    """The pieces in a row, all but the first group of dice in black. Left out if too small."""
    count = sum(map(len, thrown.groups))
    gaps = sum(map(bool, thrown.groups)) - 1
    pitch = min(area.height + 3, int((area.width + 3) / (count + gaps / 2)))
    side = pitch - 3
    if side < 11:
        return
    row = area.centred(pitch * count + pitch // 2 * gaps - 3, side)
    for index, group in enumerate(thrown.groups):
        for face in group:
            place = row.cut_left(side)
            row.cut_left(3)
            if thrown.kind == "beads":
                _bead(pen, place, face, thrown.colours)
            else:
                _die(pen, place, face, thrown.sides, dark=index > 0 and thrown.sides > 0)
        row.cut_left(pitch // 2 if group else 0)


def bead_mark(colour: str, bag: Sequence[str]) -> str:
    """Its initial. Where that is shared, then also the first letter that tells them all apart."""
    rivals = [other for other in bag if other[:1] == colour[:1]]
    if len(rivals) < 2:
        return colour[:1].upper()
    places = (
        at for at in range(len(colour) + 1) if len({r[at : at + 1] for r in rivals}) == len(rivals)
    )
    at = next(places, None)
    return colour[0].upper() + (
        str(rivals.index(colour) + 1) if at is None else colour[at : at + 1]
    )


def _bead(pen: Pen, area: Area, colour: str, bag: Sequence[str]) -> None:
    dark = colour in DARK_BEADS or (colour not in LIGHT_BEADS and colour not in bag[:1])
    mark = bead_mark(colour, bag)
    pen.draw.ellipse(area.box, INK if dark else PAPER, INK, 1 + area.width // 20)
    letter = Type(max(7, area.height * (6 - len(mark)) // 8), True)
    pen.text(area.inset(-1), mark, letter, "centre", PAPER if dark else INK)


def _die(pen: Pen, area: Area, face: str, sides: int, *, dark: bool) -> None:
    side, colour = area.width, PAPER if dark else INK
    pen.frame(area, side // 5, 1 + side // 24, INK if dark else PAPER)
    if sides != 6 or side < 17:
        pen.text(area.inset(-1), face, Type(max(8, side * 3 // 5), True), "centre", colour)
        return
    pip, step = max(3, side // 5), side // 4
    for place in map(int, PIPS[int(face)]):
        left = area.left + (side - pip) // 2 + (place % 3 - 1) * step
        top = area.top + (side - pip) // 2 + (place // 3 - 1) * step
        pen.draw.ellipse((left, top, left + pip - 1, top + pip - 1), colour)


def track(pen: Pen, area: Area, picture: Picture, type: Type) -> None:
    """A row of places. Markers are named above it, and point down at their places."""
    pitch = area.width // max(1, len(picture.places))
    row = area.centred(pitch * len(picture.places), area.height)
    cells = row.cut_bottom(type.leading + 1)
    taken = [place for _, place in picture.markers]
    for index, label in enumerate(picture.places):
        cell = cells.cut_left(pitch)
        cell.right += 1
        pen.frame(cell, 0, fill=INK if index in taken else PAPER)
        pen.text(cell, label, type, "centre", PAPER if index in taken else INK)
    pointers = row.cut_bottom(type.size // 3 + 1)
    share = row.width // max(1, len(taken))
    free_from = row.left
    for rank, (label, place) in enumerate(sorted(picture.markers, key=lambda marker: marker[1])):
        x, half = row.left + pitch * place + pitch // 2, pointers.height - 1
        tip = [(x - half, pointers.top), (x + half, pointers.top), (x, pointers.bottom - 1)]
        pen.draw.polygon(tip, INK)
        width = min(type.width(label), share - 4)
        later = sum(min(type.width(name) + 4, share) for name, _ in picture.markers) - width
        latest = row.right - width - (later if rank == 0 else 0)
        left = max(free_from, min(x - width // 2, latest))
        pen.text(Area(left, row.top, left + width, row.bottom), label, type)
        free_from = left + width + 6


def tray(pen: Pen, area: Area, spots: Sequence[Spot]) -> None:
    """Where the pieces lie, enlarged to fill `area`. One in question is black and ringed."""
    pen.frame(area, 4)
    lefts, tops, rights, bottoms = zip(*(spot.box for spot in spots), strict=True)
    # Pieces are square, which gives back the picture's aspect.
    wide = max(1e-3, sum(rights) - sum(lefts)) / len(spots)
    tall = max(1e-3, sum(bottoms) - sum(tops)) / len(spots)
    across = (max(rights) - min(lefts)) / wide + 0.8
    down = (max(bottoms) - min(tops)) / tall + 0.8
    scale = min(area.width / across, area.height / down, 40)
    side = max(10, round(scale))
    for spot in sorted(spots, key=lambda spot: spot.doubtful):
        x0, y0, x1, y1 = spot.box
        x = area.middle[0] + round((x0 + x1 - min(lefts) - max(rights)) / 2 / wide * scale)
        y = area.middle[1] + round((y0 + y1 - min(tops) - max(bottoms)) / 2 / tall * scale)
        place = Area(x, y, x, y).centred(side, side)
        if spot.doubtful:
            pen.frame(place.inset(-3, -3), side // 3, 1 + side // 20, PAPER)
        pen.frame(place, side // 5, fill=INK if spot.doubtful else PAPER)
        type = Type(max(8, side * 3 // 5), True).shrunk(spot.label, side, 8)
        label = spot.label if type.width(spot.label) <= side else spot.label[:1].upper()
        pen.text(place.inset(-1), label, type, "centre", PAPER if spot.doubtful else INK)


def qr_code(pen: Pen, area: Area, text: str) -> None:
    import segno

    rows = [list(row) for row in segno.make(text, micro=False, error="l").matrix_iter(border=2)]
    code = Image.new("1", (len(rows), len(rows)))
    code.putdata([INK if dark else PAPER for row in rows for dark in row])
    side = len(rows) * max(1, min(area.width, area.height) // len(rows))
    place = area.centred(side, side)
    pen.image.paste(code.resize((side, side), Image.Resampling.NEAREST), (place.left, place.top))
