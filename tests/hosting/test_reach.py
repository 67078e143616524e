import pytest

from starfray.battle.homebrew_edits import Grant
from starfray.errors import IllegalError, InputError
from starfray.hosting import commands as c
from tests.battles import Evening, platforms

PULSE = {"modify": "attack", "by": 1, "within": 1}
HULKS = {"design": "hulk", "side": "Red", "count": 47}
STORM = {"name": "Storm", "rows": [{"results": [{"roll_on": "Storm", "within": 1}]}]}


def aura(pulses, **keys):
    return {"name": "Aura", "on": "round", "results": [PULSE] * pulses} | keys


@pytest.mark.parametrize(
    ("entry", "homebrew", "total"),
    [
        ({"count": 48}, {"traits": [aura(20, everyone=True)]}, "52,020"),
        ({"count": 49, "traits": ["Aura"]}, {"traits": [aura(20, on="ally-lost")]}, "50,960"),
        ({}, {"actions": [{"name": "Aura", **STORM["rows"][0]}], "tables": [STORM]}, "50,050"),
    ],
)
def test_a_scenario_past_the_limit_is_refused(entry, homebrew, total):
    with pytest.raises(InputError, match=f"{total} results at one moment.*50,000.*Aura"):
        platforms(HULKS | entry, **homebrew)


@pytest.mark.parametrize("trait", [aura(20, on="destroyed", everyone=True), aura(20)])
def test_what_goes_off_for_one_ship_at_a_time_is_counted_once(trait):
    assert platforms(HULKS | {"count": 60}, {**HULKS, "count": 1, "traits": ["Aura"]}, traits=[trait])


@pytest.mark.parametrize(
    "command",
    [
        c.BringIn({"traits": [aura(20, everyone=True)]}),
        c.MakeEdit(Grant("0", "trait", "Aura")),
        c.AddShip({"design": "hulk", "side": "Red"}),
    ],
)
def test_nothing_takes_a_battle_past_the_limit(command):
    scenario = platforms(HULKS | {"count": 48, "traits": ["Aura"]}, traits=[aura(20)])
    evening = Evening(scenario=scenario, paced=True)
    if not isinstance(command, c.BringIn):
        evening.edit(Grant("1", "trait", "Aura"))
    before = evening.battle.record.bookmark()
    with pytest.raises(IllegalError, match="the limit is 50,000"):
        evening.rule(command)
    assert evening.battle.record.bookmark() == before
