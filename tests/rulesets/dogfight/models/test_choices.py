"""The numbers by which saved battles name jobs, skills, levels and results."""

import pytest
from msgspec import convert, to_builtins

from starfray.rulesets.dogfight.models.choices import StoredJob, stored
from starfray.rulesets.dogfight.rules.crew_orders import ChooseJobs
from tests.rulesets.dogfight.fights import Fight


@pytest.mark.parametrize(
    ("id", "task", "subject"),
    [
        ("fires", 0, 0),
        ("fires:large", 0, 1),
        ("repair:weapons", 1, 0),
        ("repair:guidance", 1, 1),
        ("repair:shields", 1, 2),
        ("repair:hyperdrive", 1, 3),
        ("repair:reactor", 1, 4),
        ("medpac:2", 2, 2),
        ("station:pilot", 3, 0),
        ("station:gunner", 3, 1),
        ("shoot:7", 4, 7),
        ("rebreather", 5, 0),
    ],
)
def test_a_job_is_stored_as_saved_battles_hold_it(id, task, subject):
    (job,) = ChooseJobs(0, 0).read([id])
    saved = {"task": task, "subject": subject}
    assert to_builtins(stored(job)) == saved
    assert convert(saved, StoredJob).job == job


def test_what_the_referee_calls_for_is_stored_as_saved_battles_hold_it():
    fight = Fight()
    details = {call.id: call.step.details for call in fight.rules.calls(fight.state, fight.blue)}
    for ids in (
        "pilot:0 mechanical:0 electronic:0 first-aid:0 shooting:0 dodge:0",
        "table:critical-fail table:fumble table:regular-fail table:regular-success table:hard-success",
        "sparks small-fire large-fire weapons-offline guidance-hit shields-offline hyperdrive-offline "
        "reactor-offline",
    ):
        assert [details[id] for id in ids.split()] == [(number,) for number in range(len(ids.split()))]
