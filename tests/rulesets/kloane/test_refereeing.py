import pytest

from tests.rulesets.kloane.fights import CRUISER, Fight, blue, red


@pytest.mark.parametrize(
    ("kind", "stored"),
    [
        ("skill", {"pilot:0": 0, "computer:0": 1, "mechanics:0": 2}),
        ("save", {"phy:0": 0, "pre:0": 1}),
        ("system", {"computer-destroyed": 0, "engine-shutdown": 1, "helm-frozen": 2}),
        ("system", {"jump-drive-damaged": 3, "launch-tubes-wrecked": 4}),
        ("system", {"crew-injury": 5, "weapons-offline": 6}),
    ],
)
def test_calls_keep_the_numbers_that_stored_battles_hold(kind, stored):
    fight = Fight(blue(CRUISER), red())
    calls = fight.calls(fight.blue)
    for id, number in stored.items():
        assert (calls[id].step.kind, calls[id].step.details) == (kind, (number,))
