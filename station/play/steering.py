"""The referee steers a story: opening and closing its jobs, and moving its gauges."""

from rules import story
from rules.effects import Effect, check_exists, name_of
from rules.gauges import GAUGE, moving
from station.play.clerk import Clerk


def set_job_open(clerk: Clerk, job: str, is_open: bool) -> None:
    """Opening a job also ends its wait to come back."""
    check_exists(story.JOB, job, clerk.sheets)
    effects = [Effect("set", job, "state", story.OPEN if is_open else story.CLOSED)]
    if is_open:
        effects += [Effect("remove", wait.id) for wait in clerk.waits() if wait.about == job]
    clerk.edit(effects, f"{'Opened' if is_open else 'Closed'} {name_of(job, clerk.sheets)}")


def move_gauge(clerk: Clerk, gauge: str, by: int) -> None:
    check_exists(GAUGE, gauge, clerk.sheets)
    clerk.edit([moving(gauge, clerk.sheets[gauge], by)], f"{name_of(gauge, clerk.sheets)} {by:+}")
