"""What a job needs, and what follows from it, with no station around."""

import pytest

from rules import BadInput
from rules.gauges import gauges_in
from station.play.unoffered import unoffered
from tests.rules.playing import Scene, library_with

SAFE, RED = "navy navy navy", "red navy navy"
STORY = """
sheets:
  job:
    Restart: {skill: Reactor, needs: [Seal], success_gauges: {Air: 9}, success_closes: Crank}
    Seal:
      skill: Structures
      description: Weld it shut.
      once: true
      success_text: The seam holds.
      failure_text: It tears loose.
      failure_gauges: air -2
      failure_opens: Pump
    Pump: {skill: Diving, starts_closed: true, failure_opens: Seal}
    Crank: {skill: Diving, minutes: 1}
  gauge:
    Air: {start: 3}
  card:
    Patch: {modifier: 0, uses: 2}
"""


@pytest.fixture
def scene(tmp_path):
    return Scene(library_with(tmp_path, beads=STORY))


def work(scene, job, *answers, **given):
    return scene.play("beads.work", *answers, lead="otto", job=job, **given)


def offered(scene):
    procedure = scene.library.procedure("beads.work")
    return list(procedure.offered(procedure.declared.parameters[1], {}, scene.sheets).values())


def air(scene):
    return gauges_in(scene.sheets)[0].level


def test_a_job_waits_for_its_needs_and_for_being_opened(scene):
    assert offered(scene) == ["Seal", "Crank"]
    with pytest.raises(BadInput, match="Restart needs Seal first"):
        work(scene, "Restart")
    with pytest.raises(BadInput, match="Pump is closed"):
        work(scene, "Pump")
    lines = work(scene, "Seal", RED).lines
    assert lines[1:] == [
        "Weld it shut.",
        "Otto drew 1 red",
        "Air -2",
        "Now open: Pump",
        "It tears loose.",
    ]
    assert offered(scene) == ["Seal", "Pump", "Crank"]
    assert work(scene, "Seal", SAFE).lines[-1] == "The seam holds."
    assert offered(scene) == ["Restart", "Pump", "Crank"]


def test_a_job_done_once_is_done_until_another_opens_it(scene):
    work(scene, "Seal", RED)
    work(scene, "Seal", SAFE)
    with pytest.raises(BadInput, match="Seal is done"):
        work(scene, "Seal")
    work(scene, "Pump", RED)
    assert "Seal" in offered(scene)


def test_a_gauge_stays_between_empty_and_full(scene):
    levels = []
    for job, drawn in ("Seal", RED), ("Seal", RED), ("Seal", SAFE), *[("Restart", SAFE)] * 2:
        work(scene, job, drawn)
        levels.append(air(scene))
    assert levels == [1, 0, 0, 9, 10]


def test_work_on_a_job_that_closes_meanwhile_is_lost(scene):
    scene.play("beads.work", lead="kofi", job="Crank")
    work(scene, "Seal", SAFE)
    work(scene, "Restart", SAFE)
    lost = scene.settle(*scene.owed)
    assert (lost.outcome.headline, lost.lines) == ("The work is lost", ["Crank is closed"])


def test_a_card_loses_a_use_in_any_test_however_it_ends(scene):
    assert "Patch: 1 use left" in work(scene, "Seal", RED, cards="Patch").lines
    scared = scene.play("beads.face-horror", SAFE, who="otto", horror=1, cards="Patch")
    assert "Patch is used up" in scared.lines
    with pytest.raises(BadInput, match="Patch is used up"):
        work(scene, "Seal", cards="Patch")


def test_a_duel_of_two_rounds_is_one_use(scene):
    scene.play("beads.duel", RED, RED, who="zoe", opponent="kofi", cards="Patch")
    scene.settle(*scene.owed, SAFE, RED)
    assert scene.sheets["card/patch"]["used"] == 1


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("needs: Sael", "Unknown job 'Sael'"),
        ("success_gauges: Aire +1", "Unknown gauge 'Aire'. Did you mean 'Air'"),
        ("success_gauges: Air 2", "needs a gauge and a signed number"),
    ],
)
def test_a_file_that_names_nothing_is_refused_at_its_line(tmp_path, fields, message):
    with pytest.raises(BadInput, match=f"line 16.*{message}"):
        Scene(
            library_with(
                tmp_path, beads=STORY.replace("  gauge:", f"    X:\n      {fields}\n  gauge:")
            )
        )


def test_dead_ends_are_named(scene, tmp_path):
    assert list(unoffered(scene.sheets)) == []
    jobs = """sheets:
      job:
        A: {skill: Body, needs: B}
        B: {skill: Body, needs: C}
        C: {skill: Body, needs: A}
        D: {skill: Body, needs: A}
        E: {skill: Body, starts_closed: true}
        F: {skill: Tango, success_opens: G}
        G: {skill: Body, starts_closed: true}
        H: {skill: Body, once: true, back_after: 5, success_closes: I}
        I: {skill: Body, needs: H}
        J: {}
    """
    assert sorted(map(str, unoffered(Scene(library_with(tmp_path, beads=jobs)).sheets))) == [
        "A: A circle: A needs B, which needs C, which needs A.",
        "B: A circle: B needs C, which needs A, which needs B.",
        "C: A circle: C needs A, which needs B, which needs C.",
        "D: It needs A, which nobody can do.",
        "E: It starts closed, and no job opens it.",
        "F: Nobody has the skill 'Tango'.",
        "G: It starts closed, and no job that anyone can do opens it.",
        "H: It can be done only once, so it never comes back.",
        "I: It needs H, whose success closes it for good.",
        "J: It names no skill.",
    ]
