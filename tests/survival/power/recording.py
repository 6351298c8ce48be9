"""A program's writes and flushes, recorded by strace, and played back onto a `Card`."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from tests.needs import ROOT, program
from tests.survival.power.card import File, Folder, Resize, Write

FLUSHES = ("fsync", "fdatasync")
CALLS = "^(open|mkdir|unlink|rmdir|rename)(at2?)?$|^(p?write(64)?|lseek|ftruncate|f(data)?sync)$"
LINE = re.compile(r"(\w+)\((.*)\) += (\d+)")
OPEN_FILE = re.compile(r"(\w+)<(.*?)>")
STANDARD_OUTPUT = 1


class Call(NamedTuple):
    name: str
    path: Path
    """From the card's root."""
    descriptor: int | None = None
    arguments: tuple = ()


class Shown(NamedTuple):
    """A line of JSON that the program printed."""

    state: dict


def record(module, card, log, *arguments):
    """Run a module on an empty folder, and list what it did there and what it printed."""
    card.mkdir()
    only_successes, with_paths, in_hex, whole = "-z", "-y", "-xx", "-s100000000"
    strace = [program("strace"), only_successes, with_paths, in_hex, whole, f"-etrace=/{CALLS}"]
    command = [*strace, "-o", log, sys.executable, "-m", module, card, *map(str, arguments)]
    subprocess.run(command, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    with log.open() as lines:
        return list(filter(None, (_event(line, card) for line in lines)))


def play_back(events, card):
    """Make each change to the card, and yield its event."""
    open_files, offsets = {}, {}
    for event in events:
        match event:
            case Call("open", path, descriptor, (flags,)):
                if not card.find(path):
                    card.name(path, File())
                open_files[descriptor], offsets[descriptor] = card.find(path), 0
                if "O_TRUNC" in flags:
                    open_files[descriptor].unflushed.append(Resize(0))
            case Call("lseek", _, descriptor, (offset,)):
                offsets[descriptor] = offset
            case Call("write", _, descriptor, (data,)):
                open_files[descriptor].unflushed.append(Write(offsets[descriptor], data))
                offsets[descriptor] += len(data)
            case Call("pwrite64", _, descriptor, (data, offset)):
                open_files[descriptor].unflushed.append(Write(offset, data))
            case Call("ftruncate", _, descriptor, (size,)):
                open_files[descriptor].unflushed.append(Resize(size))
            case Call("fsync" | "fdatasync", _, descriptor):
                open_files[descriptor].flush()
            case Call("mkdir", path):
                card.name(path, Folder())
            case Call("unlink" | "rmdir", path):
                card.name(path, None)
            case Call("rename", path, _, (new,)):
                card.rename(path, new)
        yield event


def _event(line, card):
    if not (found := LINE.match(line)):
        return None
    name, arguments, result = re.sub("at2?$", "", found[1]), found[2].split(", "), int(found[3])
    if name in ("open", "mkdir", "unlink", "rmdir", "rename"):
        path, *others = _paths(arguments)
        descriptor = result if name == "open" else None
        rest = [found[2]] if name == "open" else others
    else:
        number, hexadecimal = OPEN_FILE.match(arguments[0]).groups()
        path, descriptor = Path(_bytes(hexadecimal).decode()), int(number)
        rest = _values(name, arguments, result)
        if descriptor == STANDARD_OUTPUT:
            return Shown(json.loads(rest[0])) if name == "write" else None
    if not path.is_relative_to(card):
        return None
    rest = [each.relative_to(card) if isinstance(each, Path) else each for each in rest]
    return Call(name, path.relative_to(card), descriptor, tuple(rest))


def _paths(arguments):
    """A quoted path may be relative to the open folder that comes just before it."""
    folder = ROOT
    for argument in arguments:
        if opened := OPEN_FILE.match(argument):
            folder = Path(_bytes(opened[2]).decode())
        elif argument.startswith('"'):
            yield folder / _bytes(argument).decode()


def _values(name, arguments, result):
    match name:
        case "write":
            return [_bytes(arguments[1])[:result]]
        case "pwrite64":
            return [_bytes(arguments[1])[:result], int(arguments[3])]
        case "ftruncate":
            return [int(arguments[1])]
        case "lseek":
            return [result]
    return []


def _bytes(hexadecimal):
    return bytes.fromhex(hexadecimal.strip('"').replace("\\x", ""))
