"""Bead-bag skill tests for a LARP. This page is the game's menu, most used first."""

from dataclasses import replace

from rules import Game
from rules.game import Declared, Parameter
from rules.games.beads import draws, duels, harm, jobs, model
from rules.phrases import _, capitalised, marked

game = Game("Bead tests", model.Beads, jobs=model.JOB, specialties=model.TESTED)
game.sheet_fields(model.sheet_fields)

TO_SUCCEED = {"to succeed": lambda end: end["success"]}
TO_WIN = {
    "to win": lambda end: end["winner"] == "who",
    "to lose": lambda end: end["winner"] == "opponent",
}

game.procedure("Start a job", chances=TO_SUCCEED)(jobs.work)
game.procedure("Treat a patient", chances=TO_SUCCEED)(jobs.treat)
game.procedure("Test a skill", chances=TO_SUCCEED)(jobs.check)
game.procedure("Face a horror", chances={"to hold": lambda end: end["success"]})(harm.face_horror)
game.procedure("Duel", chances=TO_WIN)(duels.duel)
game.procedure("Take harm")(harm.harm)
game.procedure("Test by number", chances=TO_SUCCEED)(draws.test)
game.procedure("Count a bag")(draws.count_bag)

game.procedure("Scare a group", referee=True)(harm.scare)
game.procedure("Heal", referee=True)(harm.heal)
game.procedure("Force a job's result", referee=True)(jobs.force_job)

game.procedure("Finish a job", chances=TO_SUCCEED, listed=False)(jobs.finish_job)
game.procedure("Next round of a duel", chances=TO_WIN, listed=False)(duels.duel_round)


@game.procedures_from_data
def _in_the_bags_colours(rules: model.Beads) -> dict[str, Declared]:
    """The same procedures, with the colours named in their forms and any third among the odds."""
    bag, third = rules.true_bag, rules.third.colour if rules.third else ""
    colours = {"red": bag.fails, "navy": bag.safe, "third": third}

    def named(parameter: Parameter) -> Parameter:
        if parameter.name not in colours:
            return parameter
        label = _(parameter.argument.label, colour=marked(colours[parameter.name]))
        return replace(parameter, argument=replace(parameter.argument, label=capitalised(label)))

    def adapted(declared: Declared) -> Declared:
        parameters = tuple(named(p) for p in declared.parameters if third or p.name != "third")
        if declared.rule is draws.count_bag:
            parameters = tuple(replace(each, required=True) for each in parameters)
        measures = dict(declared.measures)
        if third and measures == TO_SUCCEED:
            measures[_("to draw {colour}", colour=marked(third))] = lambda end: end.get("third")
        return replace(declared, parameters=parameters, measures=measures)

    return {name: adapted(declared) for name, declared in game.declared.items()}
