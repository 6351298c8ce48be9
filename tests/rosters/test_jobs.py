"""Jobs, gauges and cards from a spreadsheet, and their page."""

import pytest
from playwright.sync_api import expect

from rules.effects import Effect
from station.keypad.shortcuts import Shortcut
from station.keypad.workstation import Workstation
from station.play.runs import begin_run
from station.rosters.job_merging import plan_jobs
from station.rosters.jobs import GAUGES_FIRST, JobFields, read_jobs
from station.web.pages import STATIC
from tests.bench import controller_in, press
from tests.sharing.room import roll

EXAMPLE = STATIC / "jobs" / "example"


def import_jobs(clerk, data, **options):
    known = JobFields(clerk.library, dict(clerk.sheets), clerk.identities.used())
    found = read_jobs(data if isinstance(data, bytes) else data.encode(), known, {}, "")
    made = plan_jobs(found, known, clerk.sheets, **options)
    if made.effects and not found.problems:
        clerk.edit(made.effects, made.reason, imported=True)
    return found, made


@pytest.fixture
def clerk(tmp_path):
    return controller_in(tmp_path).clerk


def test_an_organisers_own_spreadsheet(clerk):
    text = (
        "Saturday's jobs\n\n"
        "Task;Type;Skill;Time (min);Requires;Only once;Success;Success gauges;Props\n"
        "Dive;;Diving;2,0;Suit up, and check | Sweep the sonar;x;Splash!;-1 o2;rope\n"
        "Suit up, and check;;Diving;;-;FALSE;;;\n"
        "O2;Gauge;;;;FALSE;;;\n"
        "Total;;;2;;;;;\n"
    )
    found, made = import_jobs(clerk, text)
    assert (found.problems, made.summary) == ([], "2 new jobs, 1 new gauge")
    assert found.warnings == ["Left out: Props. Open Columns to take one in."]
    assert clerk.sheets["job/dive"] == {
        "name": "Dive",
        "skill": "Diving",
        "minutes": 2,
        "needs": ["job/suit-up-and-check", "job/sweep-the-sonar"],
        "once": True,
        "success_text": "Splash!",
        "success_gauges": "O2 -1",
    }


def test_each_mistake_is_named_with_its_row(clerk):
    text = "Name,Kind,Needs,Uses,Success gauges\n"
    text += "A,,Surgerie,,\nB,,,2,\nC,door,,,\nD,,,,Air +1\nA,,,,\n"
    found, _ = import_jobs(clerk, text)
    assert [(each.row, each.message) for each in found.problems] == [
        (2, "A: Unknown job 'Surgerie'. Did you mean 'Surgery'?"),
        (3, "B: A job has no 'Uses'. Leave that cell empty."),
        (4, "Unknown kind 'door'. Expected one of: job, gauge, card."),
        (5, f"D: Unknown gauge 'Air'. There are none. {GAUGES_FIRST}"),
        (6, "A: The name A is used twice: it is also in row 2."),
    ]


def test_a_second_import_keeps_progress_and_a_new_run_keeps_the_file(clerk):
    text = "Name,Skill,Once,Seats\nDive,Diving,yes,{}\n"
    import_jobs(clerk, text.format(1))
    roll(clerk, "navy navy", "beads.work", lead="kofi", job="Dive")
    clerk.edit([Effect("set", "job/dive", "name", "Dive deep")], "Renamed")
    _, made = import_jobs(clerk, text.format(2))
    assert made.changes[0].notes == ("Seats from 1 to 2",)
    assert clerk.sheets["job/dive"].items() >= {"name": "Dive deep", "state": "closed"}.items()
    begin_run(clerk, roster=False)
    assert clerk.sheets["job/dive"] == {"name": "Dive", "skill": "Diving", "once": True, "seats": 2}


def test_a_job_follows_its_gauge_through_any_renaming(referee):
    def edit(id, **fields):
        referee.post(
            "/api/console/sheet/edit", json={"id": id, "fields": fields}
        ).raise_for_status()

    referee.post("/api/console/sheet/add", json={"kind": "gauge", "name": "Clean air"})
    edit("gauge/clean-air", name="Oxygen")
    edit("job/patch-the-hull", success_gauges="Oxygen +2")
    edit("gauge/clean-air", name="Breath")
    (job,) = (
        s for s in referee.get("/api/jobs").json()["sheets"] if s["id"] == "job/patch-the-hull"
    )
    assert (job["fields"]["success_gauges"], job["warnings"]) == ("Breath +2", [])


def test_the_story_is_the_referees(stranger):
    assert stranger.get("/api/jobs").status_code == 401


def test_an_organiser_imports_writes_and_steers_a_story(page, referee):
    page.goto("/jobs")
    page.get_by_role("button", name="Preview its jobs").click()
    page.get_by_label("Remove those not in this file").check()
    expect(page.locator("#losses")).to_contain_text("The job Patch the hull is removed.")
    page.get_by_role("button", name="Import 15 rows").click()
    page.get_by_role("button", name="Air \N{MINUS SIGN}1").click()
    expect(page.get_by_role("meter", name="Air")).to_contain_text("4 / 10")
    expect(page.locator("#checked")).to_contain_text("No jobs wait for each other")
    expect(page.locator("#unheard")).to_contain_text("bridge, engine.")

    page.get_by_role("button", name="Add a job…").click()
    page.get_by_label("Name", exact=True).fill("<b>Pray</b>")
    page.get_by_label("Skill").fill("Mettle")
    page.get_by_text("When it can be done").click()
    page.get_by_label("Needs: add a job").select_option(label="Blow the ballast")
    page.get_by_text("On failure", exact=True).click()
    page.locator("#editor details[open]").get_by_label("Hull", exact=True).fill("-2")
    page.get_by_role("button", name="Save").click()
    job = page.locator("#jobs > li", has_text="<b>Pray</b>")
    expect(job).to_contain_text("After Blow the ballast")
    job.get_by_role("button", name="Close now").click()
    expect(job.locator(".tag")).to_have_text("Closed")
    assert referee.get("/api/sheets").json()["sheets"]["job/b-pray-b"] == {
        "name": "<b>Pray</b>",
        "skill": "Mettle",
        "needs": ["job/blow-the-ballast"],
        "failure_gauges": "Hull -2",
        "state": "closed",
    }
    losses = referee.get("/api/console/sheet/removal?id=gauge/hull").json()["losses"]
    assert "<b>Pray</b> no longer does Hull -2." in losses
    for address in "/tv", "/event":
        page.goto(address)
        expect(page.get_by_role("meter", name="Air")).to_contain_text("4 / 10")


def test_a_workstation_says_what_the_story_holds_back_and_keeps_surprises(tmp_path):
    menu = [Shortcut(play="beads.work")]
    controller = controller_in(tmp_path, name="bridge", menu=menu, panel=Workstation)
    import_jobs(controller.clerk, (EXAMPLE / "jobs.csv").read_bytes(), remove_missing=True)
    controller.clerk.edit([Effect("set", "job/sound-the-damage", "state", "closed")], "Closed")
    assert press(controller, "0107#").page.text == (
        "Nothing for you now. Call the surface needs Restart the reactor first.",
    )
    for id in "job/call-the-surface", "job/blow-the-ballast":
        controller.clerk.edit([Effect("set", id, "state", "closed")], "Closed")
    assert press(controller, "*0107#").page.text == ("No job is open here now.",)


def test_a_secret_job_moves_no_gauge_that_the_room_sees(tmp_path):
    controller = controller_in(tmp_path)
    text = "Name,Kind,Skill,Failure gauges\nVent,,Diving,Air -3\nAir,gauge,,\n"
    import_jobs(controller.clerk, text)
    for hidden, seen in (True, 10), (False, 7):
        roll(controller.clerk, "red navy", "beads.work", hidden=hidden, lead="kofi", job="Vent")
        assert [gauge.level for gauge in controller.view().gauges] == [seen]
