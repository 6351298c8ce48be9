"""The referee's acts, carried out at once."""

from station.play import corrections
from station.play.preview import preview
from station.slow import finish


def correct(clerk, record, index, text, reason="Misread"):
    revision = finish(corrections.correcting(clerk, record, index, text, reason))
    finish(corrections.carry_out(clerk, revision))


def force(clerk, target, headline, reason="For the story"):
    revision = finish(corrections.forcing(clerk, target, headline, reason))
    finish(corrections.carry_out(clerk, revision))


def forcible(clerk, target):
    return finish(corrections.forcible(clerk, target))


def previewed(clerk, plan):
    return finish(preview(clerk, finish(plan)))


def take_back(clerk, record):
    """Undo whatever undid or corrected this record."""
    clerk.undo(clerk.journal.history().undos[record][0].id)


def play(clerk, procedure, given, *answers, hidden=False):
    """Returns its record, once it has closed."""
    clerk.begin(procedure, given, referee=True, hidden=hidden)
    return answer(clerk, *answers, hidden=hidden)


def answer(clerk, *answers, hidden=False):
    for text in answers:
        clerk.answer(clerk.turns[hidden].question_id, text, "keys", referee=True)
    return clerk.closings[hidden].record if hidden in clerk.closings else None
