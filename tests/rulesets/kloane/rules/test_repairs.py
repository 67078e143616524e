import pytest

from starfray.engine.state import Outcome, Status
from starfray.rulesets.kloane.models.state import Damage, Drive
from tests.rulesets.kloane.fights import CRUISER, Fight, blue, red


def after_the_battle(fight):
    fight.state.outcome = Outcome("Blue", "Over.")
    return fight


@pytest.mark.pins("kloane", "repair-system")
@pytest.mark.parametrize(
    ("place", "die", "broken"),
    [("port", 13, False), ("port", 12, True), ("space", 15, False), ("space", 14, True)],
)
def test_a_repair_takes_a_week_and_a_mechanics_success_at_minus_2_in_space(place, die, broken):
    fight = after_the_battle(Fight())
    fight.blue.damage.helm = True
    fight.call(fight.blue, f"repair:helm:{place}", dice=[die])
    assert (fight.blue.damage.helm, fight.blue.weeks_in_repair) == (broken, 1)


def test_every_system_the_frame_and_the_hull_can_be_put_right():
    fight = after_the_battle(Fight(blue(CRUISER), red()))
    ship = fight.blue
    ship.damage = Damage(computer=True, engine=True, helm=True, launch_tubes=True, weapons=True, shaken=2)
    ship.status, ship.drive, ship.hull = Status.DISABLED, Drive.DAMAGED, 0
    for job in [id for id in fight.calls(ship) if id.endswith("space")]:
        fight.call(ship, job, dice=[20])
    assert (ship.damage, ship.drive, ship.hull, ship.status) == (Damage(), Drive.SOUND, 90, Status.ACTIVE)
    assert (ship.weeks_in_repair, fight.calls(ship)) == (8, {})


def test_a_drive_that_is_down_needs_a_first_class_facility():
    fight = after_the_battle(Fight())
    fight.blue.drive = Drive.DOWN
    labels = [call.label for call in fight.calls(fight.blue).values()]
    assert labels == ["repair the jump drive at a first-class facility"]


def test_an_injured_crew_cannot_be_repaired_but_only_replaced():
    fight = Fight(blue(quality="good"), red())
    fight.call(fight.blue, "crew-injury")
    assert list(after_the_battle(fight).calls(fight.blue)) == ["new-crew"]


def test_a_spent_crew_is_replaced_in_port():
    fight = Fight()
    fight.call(fight.blue, "crew-injury")
    after_the_battle(fight).call(fight.blue, "new-crew")
    assert (fight.blue.status, fight.blue.quality, fight.blue.damage) == (Status.ACTIVE, "average", Damage())
