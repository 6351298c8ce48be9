"""Play procedures one after another on shared sheets, with no station around them."""

from itertools import count

from rules.effects import OWED, apply, kind_of
from rules.library import GameLibrary

LIBRARY = GameLibrary()


class Scene:
    def __init__(self, library=LIBRARY):
        self.library = library
        self.sheets = dict(library.starting_sheets(samples=True))
        self._tickets = count()

    def begin(self, procedure, /, **given):
        return self.library.procedure(procedure).begin(
            given, self.sheets, f"t{next(self._tickets)}"
        )

    def play(self, procedure, /, *answers, **given):
        """Answer the questions in order. If that ends the procedure, its effects are folded in."""
        return self._finish(self.begin(procedure, **given), answers)

    def settle(self, owed, *answers):
        """Take the owed roll of this id."""
        roll = self.sheets[owed]
        play = self.begin(roll["procedure"], **roll["given"])
        return self._finish(play.settling(owed), answers)

    @property
    def owed(self):
        return {id: fields for id, fields in self.sheets.items() if kind_of(id) == OWED}

    def _finish(self, play, answers):
        for answer in answers:
            play = play.answering(answer)
        progress = play.replay(self.sheets)
        if progress.outcome:
            for effect in progress.effects:
                apply(self.sheets, effect)
        return progress


def library_with(folder, **yaml_by_game):
    """The shipped games, with an organiser's YAML files over them."""
    for game, text in yaml_by_game.items():
        (folder / f"{game}.yaml").write_text(text, "utf-8")
    return GameLibrary(folder)


def any_answer(ask, dice):
    """A fair throw, or any draw, option or number, from a seeded `random.Random`."""
    if ask.kind == "choice":
        return dice.choice(ask.options).name
    if ask.kind == "number":
        return str(dice.randint(ask.low, ask.high))
    if ask.kind == "beads":
        return " ".join([dice.choice(ask.colours), *["navy"] * (ask.pieces - 1)])
    groups = ([str(dice.randint(1, ask.sides)) for _ in range(g.count)] for g in ask.groups)
    return " | ".join(map(" ".join, groups))
