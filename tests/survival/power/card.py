"""A card as POSIX allows it to be found after a power cut.

A change is safe once its file has been flushed, and a name once its folder has. Any other change
may be there, absent or, if it is a write, there in some of its sectors.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

SECTOR = 512


class Write(NamedTuple):
    offset: int
    data: bytes


class Resize(NamedTuple):
    size: int


class Node:
    """A file or a folder: what is safely on the card, and the changes made since."""

    def __init__(self, safe):
        self.safe, self.unflushed = safe, []

    def now(self):
        return self.with_changes(self.unflushed)

    def flush(self):
        self.safe, self.unflushed = self.now(), []


class File(Node):
    def __init__(self):
        super().__init__(b"")

    def with_changes(self, changes):
        content = bytearray(self.safe)
        for change in changes:
            size = change.size if isinstance(change, Resize) else change.offset
            content.extend(bytes(max(0, size - len(content))))
            if isinstance(change, Resize):
                del content[size:]
            else:
                content[change.offset : change.offset + len(change.data)] = change.data
        return bytes(content)

    def after_a_cut(self, luck, share):
        pieces = (piece for change in self.unflushed for piece in _by_sector(change))
        return self.with_changes(piece for piece in pieces if luck.random() < share)


class Folder(Node):
    """A change gives some names their nodes, or None. So a rename within a folder is one change."""

    def __init__(self):
        super().__init__({})

    def with_changes(self, changes):
        names = dict(self.safe)
        for change in changes:
            names |= change
        return {name: node for name, node in names.items() if node}

    def after_a_cut(self, luck, share):
        return self.with_changes(change for change in self.unflushed if luck.random() < share)


@dataclass
class Card:
    root: Folder = field(default_factory=Folder)

    def find(self, path):
        node = self.root
        for name in path.parts:
            node = node.now().get(name)
        return node

    def name(self, path, node):
        self.find(path.parent).unflushed.append({path.name: node})

    def rename(self, old, new):
        node = self.find(old)
        if old.parent == new.parent:
            self.find(old.parent).unflushed.append({old.name: None, new.name: node})
        else:
            self.name(new, node)
            self.name(old, None)

    def copy_to(self, folder):
        """As it would be found if the power stayed on."""
        _make(folder, self.root, lambda node: node.now())

    def cut_to(self, folder, luck):
        """Each file and folder keeps none of its unflushed changes, all, or a random part."""
        shares = (0, 0, 0.5, 0.95, 1)
        _make(folder, self.root, lambda node: node.after_a_cut(luck, luck.choice(shares)))


def _make(path, node, content_of):
    if isinstance(node, File):
        path.write_bytes(content_of(node))
        return
    path.mkdir()
    for name, child in content_of(node).items():
        _make(path / name, child, content_of)


def _by_sector(change):
    if isinstance(change, Resize):
        return [change]
    offset, data = change
    starts = [0, *range(-offset % SECTOR or SECTOR, len(data), SECTOR)]
    ends = [*starts[1:], len(data)]
    return [Write(offset + start, data[start:end]) for start, end in zip(starts, ends, strict=True)]
