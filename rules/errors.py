"""The one error that people cause, and the wording that helps them mend it."""

from collections.abc import Iterable
from difflib import get_close_matches

from rules.phrases import _, joined

LONGEST_LIST = 12


class BadInput(Exception):
    """Something given, typed or saved cannot be used. The message names the cause."""


class BrokenRules(BadInput):
    """The fault lies in a game's own files, not in what a player did."""


class TooLarge(BadInput):
    """Exact odds would take too long to work out."""

    def __str__(self) -> str:
        usual = "That has too many possibilities to work out exactly. Try fewer dice."
        return super().__str__() or usual


def quoted(text: object) -> str:
    """A user's text, short enough to repeat back on a small screen."""
    shown = str(text)
    return repr(shown if len(shown) <= 40 else shown[:39] + "…")


def unknown(what: str, name: object, known: Iterable[str]) -> BadInput:
    """An error for a name that is not among `known`, pointing to the nearest that is."""
    names = list(known)
    message = _("Unknown {what} {name}.", what=what, name=quoted(name))
    if nearest := get_close_matches(str(name)[:80].lower(), names, n=1, cutoff=0.5):
        return BadInput(joined(" ", message, _("Did you mean '{name}'?", name=nearest[0])))
    if not names:
        return BadInput(f"{message} There are none.")
    listed = ", ".join(names[:LONGEST_LIST]) + (", …" if len(names) > LONGEST_LIST else ".")
    return BadInput(joined(" ", message, _("Expected one of: {names}", names=listed)))
