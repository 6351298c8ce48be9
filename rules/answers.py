"""Answers as text: parsing what was typed, and the one spelling of it that is stored."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, islice, permutations

from rules.errors import BadInput, quoted
from rules.phrases import _, all_of, marked
from rules.pieces import Group, Tally, dice_in, written
from rules.wording import counted

LONGEST_ANSWER = 500

COUNTS = "counts"
"""The first word of an answer that was keyed in as tallies, not piece by piece."""

FacesByGroup = tuple[tuple[int, ...], ...]
"""The faces of each group of dice."""


def words(text: str) -> list[str]:
    """An answer's words. Commas, extra spaces and letter case make no difference."""
    if len(text) > LONGEST_ANSWER:
        raise BadInput(f"An answer has at most {LONGEST_ANSWER} characters.")
    return text.lower().replace(",", " ").replace("|", " | ").split()


def whole(word: str, low: int, high: int, what: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", word) or not low <= int(word) <= high:
        raise BadInput(
            _(
                "{what} must be a whole number from {low} to {high}, not {word}.",
                what=what,
                low=low,
                high=high,
                word=quoted(word),
            )
        )
    return int(word)


def spelt(throw: Iterable[Iterable[int]]) -> str:
    """The stored answer for these faces: '6 2 | 4'. Empty groups at the end need no bar."""
    return " | ".join(" ".join(map(str, faces)) for faces in throw).rstrip(" |").strip()


def spelt_counts(counts: Iterable[int]) -> str:
    """The stored answer for these tallies: 'counts 2 0'."""
    return " ".join([COUNTS, *map(str, counts)])


def read_counts(answer: str) -> list[int] | None:
    """The tallies of a normalised answer, or None if it names each piece."""
    first, *counts = answer.split()
    return [int(count) for count in counts] if first == COUNTS else None


def parse_counts(given: Sequence[str], tallies: Sequence[Tally]) -> list[int]:
    if len(given) != len(tallies):
        labels = "; ".join(tally.label for tally in tallies)
        raise BadInput(f"Expected {counted(len(tallies), 'count')} ({labels}).")
    return [whole(word, 0, t.most, t.label) for word, t in zip(given, tallies, strict=True)]


def check_enough_dice(
    counts: Sequence[int], tallies: Sequence[Tally], groups: Sequence[Group]
) -> None:
    """Two tallies of different faces cannot count the same die."""
    sizes = {group.name: group.count for group in groups}
    largest_first = sorted(zip(tallies, counts, strict=True), key=lambda pair: -pair[1])
    for (one, many), (other, more) in permutations(largest_first, 2):
        rivals = one.group == other.group and set(one.faces).isdisjoint(other.faces)
        if not rivals or many + more <= sizes[one.group]:
            continue
        if many < sizes[one.group]:
            both = all_of(one.label, other.label)
            raise BadInput(_("{both} add up to too many dice.", both=both))
        shown, unshown = (" or ".join(map(str, each.faces)) for each in (one, other))
        raise BadInput(
            _(
                "Every {group} die shows a {shown}, so none can show a {unshown}.",
                group=marked(one.group),
                shown=shown,
                unshown=unshown,
            )
        )


def split_by_group(given: Sequence[str], groups: Sequence[Group], note: str) -> list[list[str]]:
    """Each group's faces, for dice of one kind. With no bar, all go to the first that has dice."""
    thrown = [index for index, group in enumerate(groups) if group.count]
    text = " ".join(given) if "|" in given else "|" * thrown[0] + " ".join(given)
    typed = [part.split() for part in text.split("|", len(groups) - 1)]
    typed += [[] for _ in groups[len(typed) :]]
    got = [Group(group.name, len(faces)) for group, faces in zip(groups, typed, strict=True)]
    if got != list(groups):
        layout = ", as in '6 2 3 | 4 1'" if thrown[1:] else ""
        seen = " and ".join(f"{group.count} {group.name}" for group in got)
        raise BadInput(f"Expected {dice_in(groups)}{layout}, but got {seen}. {note}".strip())
    return typed


def split_by_kind(given: Sequence[str], groups: Sequence[Group], example: str) -> list[list[str]]:
    """Each group's faces, for mixed dice. With no bar, each takes as many as it has dice."""
    typed = [list(faces) for is_bar, faces in groupby(given, "|".__eq__) if not is_bar]
    if len(typed) == len(groups):
        return typed
    if len(typed) == 1 and len(typed[0]) == sum(group.count for group in groups):
        unread = iter(typed[0])
        return [list(islice(unread, group.count)) for group in groups]
    got = counted(len(typed), "group") if typed[1:] else counted(sum(map(len, typed)), "face")
    problem = f"Expected {written(groups)}, as in '{example}', but got {got}."
    if Group("d100", 1) in groups:
        problem += " A d100 that is given as two dice needs the bars."
    raise BadInput(problem)
