"""The parts of a screen that stand for keys: menu rows, boxes to fill, and the hint."""

from collections.abc import Sequence
from dataclasses import replace

from station.screens import shapes
from station.screens.pen import INK, PAPER, Area, Pen, Type
from station.screens.scale import Scale
from station.view.model import Row, Slot

NARROWEST_FOR_BOTH = 7
"""In ems. A narrower row would cut its label and a long detail to stubs, so it keeps the label."""


def rows(pen: Pen, area: Area, listed: Sequence[Row], scale: Scale) -> None:
    """Cut from the top of `area`: one column, or two if that is the only way to fit."""
    if not listed:
        return
    columns = 1 if len(listed) * (scale.body.size * 9 // 8) <= area.height else 2
    per_column = -(-len(listed) // columns)
    height = min(scale.row if columns == 1 else scale.row * 2, area.height // per_column)
    block = area.cut_top(height * per_column)
    gutter = scale.margin * 2
    width = (block.width - gutter * (columns - 1)) // columns
    for start in range(0, len(listed), per_column):
        column = block.cut_left(width)
        block.cut_left(gutter)
        for row in listed[start : start + per_column]:
            _row(pen, column.cut_top(height), row, scale)


def _row(pen: Pen, area: Area, row: Row, scale: Scale) -> None:
    colour = PAPER if row.current else INK
    if row.current:
        pen.frame(area.inset(-scale.gap // 2), scale.gap, fill=INK)
    area.cut_right(2)
    shapes.key(pen, area, row.key, scale.body, filled=not row.current)
    if row.ticked is not None:
        side = scale.small.size
        box = area.cut_right(side + 2).centred(side, side)
        pen.draw.rectangle(box.box, outline=colour)
        if row.ticked:
            pen.draw.rectangle(box.inset(2, 2).box, colour)
    type, small = scale.body, scale.small
    crowded = type.width(row.label) + small.width(row.detail) + scale.margin * 2 > area.width
    narrow = area.width < NARROWEST_FOR_BOTH * small.size
    if row.detail and crowded and area.height >= type.size + small.size + 1:
        pen.text(area.cut_bottom(area.height // 2 - 1), row.detail, small, colour=colour)
    elif row.detail and not (crowded and narrow and small.width(row.detail) > area.width // 2):
        room = max(area.width * 2 // 5, area.width - type.width(row.label) - scale.margin - 2)
        right = replace(area, left=area.right - room)
        area.cut_right(pen.text(right, row.detail, small, "right", colour) + scale.margin + 2)
    pen.text(area, row.label, type.shrunk(row.label, area.width, small.size), colour=colour)


def slots_height(scale: Scale) -> int:
    return scale.slot + scale.small.leading + 1


def slots(pen: Pen, area: Area, listed: Sequence[Slot], scale: Scale) -> None:
    """Labelled boxes in a row. If there are too many, those around the current one."""
    most = max(1, area.width // (scale.slot + scale.gap + 2))
    current = next((i for i, slot in enumerate(listed) if slot.current), len(listed) - 1)
    listed = listed[max(0, current - most + 1) :][:most]
    value = Type(scale.slot * 2 // 3, True)
    needed = max(max(scale.small.width(s.label), value.width(s.value)) for s in listed)
    pitch = min(area.width // len(listed), max(needed, scale.slot * 3 // 2) + scale.slot // 2)
    row = area.centred(pitch * len(listed), slots_height(scale))
    for slot in listed:
        cell = row.cut_left(pitch)
        label = cell.cut_bottom(scale.small.leading + 1)
        if needed <= pitch or len(listed) <= 3:
            pen.text(label, _shortened(slot.label, scale.small, pitch), scale.small, "centre")
        box = cell.inset(scale.gap // 2 + 2)
        pen.frame(box, scale.gap + 1, 2 + scale.gap // 3 if slot.current else 1)
        pen.text(box, slot.value, value.shrunk(slot.value, box.width - 4, 8), "centre")


def _shortened(label: str, type: Type, width: int) -> str:
    """A label's last word tells it from its neighbours: 'Str 6s' is better than 'Stress…'."""
    *first, last = label.split() or [""]
    if not first or type.width(label) <= width:
        return label
    shortest = f"{first[-1][:3]} {last}"
    shorter = " ".join([*first[:-1], shortest])
    return shorter if type.width(shorter) <= width else shortest


def hint(pen: Pen, area: Area, text: str, scale: Scale) -> None:
    """Phrases three spaces apart. One that starts with a key's name is shown with its cap."""
    phrases = [_keyed(phrase) for phrase in text.split("   ") if phrase]
    type, cap = scale.small, scale.small.size * 7 // 4

    def spare() -> int:
        return area.width - sum(type.width(words) + cap * bool(key) for key, words in phrases)

    while len(phrases) > 1 and spare() < 4 * len(phrases):
        phrases.pop()
    gap = min(spare() // max(1, len(phrases) - 1), type.size * 3 // 2)
    for key, words in phrases:
        if key:
            shapes.key(pen, area, key, type, filled=False)
        area.cut_left(pen.text(area, words, type) + gap)


def _keyed(phrase: str) -> tuple[str, str]:
    first, _, rest = phrase.partition(" ")
    return (first, rest) if len(first) == 1 and first in "0123456789#*" else ("", phrase)
