"""The chances shown beside a question. Play never waits for them, and goes on without them."""

from functools import lru_cache

from rules.asks import Ask, ChoiceAsk
from rules.effects import Sheets
from rules.errors import BadInput
from rules.formula.parsing import parse
from rules.odds import PATIENCE, measured, odds, percent
from rules.phrases import joined, labelled
from rules.play import Play
from station.view.model import Chance, Spread

MOST_PLOTTED = 1000


def chances_beside(play: Play, ask: Ask, sheets: Sheets) -> tuple[Chance, ...]:
    """Before a throw, the chances as things stand; at a choice, what each option would give."""
    if ask.secret_to or not play.measures:
        return ()
    options = ask.names if isinstance(ask, ChoiceAsk) else []
    futures = {name: play.answering(name) for name in options} or {"": play}
    try:
        found = {name: measured(future, odds(future, sheets)) for name, future in futures.items()}
    except BadInput:  # Too large, or it hangs on something that is no matter of chance.
        return ()
    labels = list(play.measures)
    # What is settled whatever anyone does is only clutter: the first chance alone may stay.
    settled = [label for label in labels if {f[label] for f in found.values()} in ({0}, {1})]
    certain = all(chance in (0, 1) for each in found.values() for chance in each.values())
    if certain and (options or play.answers):
        return ()
    shown = labels[:1] + [label for label in labels[1:] if label not in settled]
    whose = "" if options else play.replay(sheets).chances_of
    texts = {
        name: joined(", ", *(joined(" ", percent(chances[label]), label) for label in shown))
        for name, chances in found.items()
    }
    return tuple(Chance(n, labelled(whose, text) if whose else text) for n, text in texts.items())


@lru_cache(maxsize=32)
def spread_of(formula: str) -> Spread | None:
    from rules.formula.odds import chances_of_totals

    try:
        weights, total = chances_of_totals(parse(formula), PATIENCE)
    except BadInput:
        return None
    chances = tuple((each, ways / total) for each, ways in weights)
    return Spread(formula, chances) if len(chances) <= MOST_PLOTTED else None
