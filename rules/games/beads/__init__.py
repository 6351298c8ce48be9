"""Bead-bag skill tests for a LARP. This page is the game's menu, most used first."""

from rules import Game
from rules.games.beads import draws, duels, harm, jobs, model

game = Game("Bead tests", model.Beads, jobs=model.JOB)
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
