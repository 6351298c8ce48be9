"""A page's hint: a few phrases, three spaces apart, each of which may start with its key."""

from rules.phrases import Phrase, _, joined

BETWEEN = "   "
BACK, CHANGE, REFEREE = _("* Back"), _("* Change"), _("* Referee")
CONFIRM, MENU, OK = _("# Confirm"), _("# Menu"), _("# OK")
PICK = _("Press a number")


def hint_of(*phrases: str) -> str:
    return joined(BETWEEN, *phrases)


def phrases_in(hint: str, *, but: str = "") -> list[str]:
    if not isinstance(hint, Phrase):
        phrases = hint.split(BETWEEN)
    else:
        phrases = [*map(str, hint.values.values())] if BETWEEN in hint.template else [hint]
    return [phrase for phrase in phrases if phrase != but]
