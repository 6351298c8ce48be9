"""Changing values in YAML that a person typed. Its order, spelling and comments stay."""

from difflib import SequenceMatcher
from io import StringIO
from itertools import pairwise
from typing import Any

import yaml

from rules.yamlfile import plain_key

Values = dict[str, Any]


def edited(text: str, before: Values, after: Values) -> str:
    """`text`, which means `before`, with only what differs in `after` written again."""
    if before == after:
        return text
    from station.app.settings.round_trip import round_trip_yaml

    round_trip, written = round_trip_yaml(), StringIO()
    document = round_trip.load(text) or {}
    _edit_keys(document, before, after)
    round_trip.dump(document, written)
    return _with_comments_in_place(text, written.getvalue() if document else "")


def _edit_keys(typed: Values, before: Values, after: Values) -> None:
    spelt = {plain_key(key): key for key in typed}
    for key in before.keys() - after.keys():
        if plain_key(key) in spelt:
            del typed[spelt.pop(plain_key(key))]
    for key, value in after.items():
        if key not in before or value != before[key]:
            own = spelt.get(plain_key(key), key)
            typed[own] = _edited_value(typed.get(own), before.get(key), value)


def _edited_value(typed: Any, before: Any, after: Any) -> Any:
    """A short form, such as a bare heading, has no key for each value, and so is replaced whole."""
    match typed, before, after:
        case dict(), dict(), dict() if {*map(plain_key, typed)} == {*map(plain_key, before)}:
            _edit_keys(typed, before, after)
        case list(), list(), list() if len(typed) == len(before):
            steps = SequenceMatcher(None, [*map(repr, before)], [*map(repr, after)]).get_opcodes()
            for _, start, end, first, last in reversed([s for s in steps if s[0] != "equal"]):
                for index in reversed(range(start, end)):
                    del typed[index]
                for index, item in enumerate(after[first:last], start):
                    typed.insert(index, item)
        case _:
            return after
    return typed


def _with_comments_in_place(old: str, new: str) -> str:
    """ruamel holds a comment as the tail of the value before it, which has two effects to undo.

    The comment goes when that value does, and a section's new key lands below the next one's.
    """
    comments, kept = _comments(old), set(_comments(new).values())
    new_lines, lines = new.splitlines(), list[str]()
    matcher = SequenceMatcher(None, old.splitlines(), new_lines, autojunk=False)
    for step, start, end, first, last in matcher.get_opcodes():
        place = len(lines)
        if step == "insert" and new_lines[first].startswith(" "):
            while place and lines[place - 1][:1] in ("", "#"):
                place -= 1
        lost = [comments[n] for n in range(start, end) if n in comments and comments[n] not in kept]
        lines[place:place] = [*lost, *new_lines[first:last]]
    return "".join(f"{line}\n" for line in lines)


def _comments(text: str) -> dict[int, str]:
    """By line. A comment is whatever starts with # between two tokens."""
    comments = {}
    for one, next_one in pairwise(yaml.scan(text)):
        between = text[one.end_mark.index : next_one.start_mark.index]
        for number, line in enumerate(between.split("\n"), one.end_mark.line):
            if line.strip().startswith("#"):
                comments[number] = line.strip()
    return comments
