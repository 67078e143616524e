"""Carried craft come home with their carrier, as the battle left them."""

import json

import pytest

from starfray.builder.scenario_draft import ScenarioDraft
from starfray.campaigns.changes import save_campaign, upkeep_of
from starfray.campaigns.roster import bring_home
from starfray.campaigns.summary import summary_of
from starfray.engine.registry import opening_of
from starfray.engine.state import Status
from starfray.files.campaigns import campaign_bytes
from starfray.files.scenarios import load_scenario
from starfray.files.writing import toml_text
from starfray.hosting.host import Host
from starfray.storage.user_files import UserFiles
from starfray.testing.staging import scenario_of
from tests.battles import PLATFORM
from tests.campaigns.seasons import ENEMIES, ENEMY, SEASON, begin, next_scenario, won, work

YSEULT = {"name": "Dame Yseult", "level": 6}
LANCE = {"name": "Lance", "crew": [YSEULT]}
VIGIL = {"name": "Vigil", "design": "rookery-cruiser", "side": "Us", "launched": 3, "wings": [LANCE]}
NEST = {"name": "Nest", "design": "rookery-carrier", "side": "Us"}


def craft_of(files, name, /, **keys):
    """Those that it brings to its next battle."""
    ships = opening_of(next_scenario(files, name, **keys)).ships
    return [ship for ship in ships if ship.carrier == 0 and ship.status is Status.DOCKED]


def wings_of(files, **keys):
    return {wing.name: wing for wing in craft_of(files, "Vigil", rules="kloane", **keys)}


def vigil_after(files, *wings):
    """None stands for a wing that was wiped out."""
    battle = won(scenario_of("kloane", VIGIL, ENEMIES["kloane"]), {}, *wings)
    for wing, changes in zip(battle.state.ships[1:], wings, strict=False):
        if changes is None:
            wing.status, wing.hull = Status.DESTROYED, 0
            for pilot in wing.crew:
                pilot.hit_points, pilot.dead = 0, True
    return begin(files, battle)


def as_version_1(files, data_folder, **counts):
    """In that version a carrier kept only counts of its losses."""
    data = json.loads(campaign_bytes(files.campaign(SEASON))) | {"format": 1}
    aboard = data["roster"][0].pop("aboard")
    data["roster"][0]["craft"] = counts.pop("craft", [aboard[0]["design"]])
    data["roster"][0]["ship"] |= counts
    next((data_folder / "campaigns").glob("*.json")).write_text(json.dumps(data))


def test_a_wing_pilots_wounds_last_until_they_are_healed(files):
    battle = won(scenario_of("kloane", VIGIL, ENEMIES["kloane"]), {}, {"crew.0.hit_points": 24, "hull": 9})
    assert [person.name for person in summary_of(battle).ships[0].wounded] == ["Dame Yseult"]
    begin(files, battle)
    assert (wings_of(files)["Lance"].crew[0].hit_points, wings_of(files)["Lance"].hull) == (24, 9)
    work(files, "Vigil", lambda upkeep: upkeep.heal())
    assert (wings_of(files)["Lance"].crew[0].hit_points, wings_of(files)["Lance"].hull) == (28, 9)


def test_every_wing_of_a_whole_battle_comes_home_as_it_was_left(files):
    battle = Host.start(load_scenario("kloane-carrier-battle"), [], seed=5).battle
    upkeep = upkeep_of(files, begin(files, battle), "Vigil")
    left = [wing for wing in battle.state.ships if wing.carrier == 0 and wing.status is not Status.DESTROYED]
    home = [wing for wing in upkeep.craft if wing.status is Status.DOCKED]
    assert [(wing.name, wing.hull) for wing in home] == [(wing.name, wing.hull) for wing in left]


def test_lost_fighters_stay_lost_until_a_port_replaces_them(files):
    vigil_after(files, {}, None, {"hull": 9})
    hulls = [wing.hull for wing in wings_of(files).values()]
    assert (len(hulls), hulls[1], "Vigil Wing 1" in wings_of(files)) == (11, 9, False)
    work(files, "Vigil", lambda upkeep: upkeep.repair("new-fighters"))
    assert [wing.hull for wing in wings_of(files).values()] == [hulls[0]] * 12


def test_a_character_who_died_in_a_wing_never_flies_again(files):
    vigil_after(files, None)
    for job in (lambda upkeep: upkeep.repair("new-fighters"), lambda upkeep: upkeep.heal()):
        work(files, "Vigil", job)
        assert [(pilot.named, pilot.able) for pilot in wings_of(files)["Lance"].crew] == [(False, True)] * 3


@pytest.mark.parametrize("version", [1, 2])
def test_a_wing_that_is_added_appears_and_the_lost_one_stays_lost(files, data_folder, version):
    vigil_after(files, {"hull": 9}, None)
    if version == 1:
        full = wings_of(files)["Lance"].max_hull
        as_version_1(files, data_folder, wing_losses=[full - 9, full, *[0] * 10])
    for listed in ([LANCE, {"name": "Blue"}], [{"name": "Blue"}, LANCE]):
        wings = wings_of(files, wings=listed)
        assert (len(wings), wings["Lance"].hull, wings["Blue"].hull) == (11, 9, wings["Blue"].max_hull)


def test_a_wing_that_is_renamed_keeps_its_damage(files):
    vigil_after(files, {"hull": 9, "crew.0.hit_points": 24})
    wings = wings_of(files, wings=[{"name": "Blue"}, LANCE | {"name": "Spear"}], name="Vigil II")
    assert (wings["Spear"].hull, wings["Spear"].crew[0].hit_points) == (9, 24)
    assert wings["Blue"].hull == wings["Blue"].max_hull


@pytest.fixture
def nest(files):
    carrier = NEST | {"hangar": [{"design": "x-wing", "count": 3}]}
    hurt = {"hit_points": 50, "weapons.1.ammunition": 1, "crew.0.hit_points": 4}
    battle = won(scenario_of("osr", carrier, ENEMY), {}, {}, hurt)
    battle.state.ships[1].status = Status.DESTROYED
    return begin(files, battle)


def numbers(files):
    return [(s.hit_points, s.weapons[1].ammunition, s.crew[0].hit_points) for s in craft_of(files, "Nest")]


def test_craft_keep_damage_ammunition_and_wounds_until_upkeep_sees_to_each(files, nest):
    assert numbers(files) == [(50, 1, 4), (120, 3, 10)]
    work(files, "Nest", lambda upkeep: upkeep.rearm())
    assert numbers(files) == [(120, 3, 10), (50, 3, 4), (120, 3, 10)]
    work(files, "Nest", lambda upkeep: upkeep.heal())
    work(files, "Nest", lambda upkeep: upkeep.adjust({"hit_points": 60}, ship=2))
    assert numbers(files)[1] == (60, 3, 10)
    (job,) = upkeep_of(files, files.campaign(SEASON), "Nest").repairs()
    assert job.label == "X-Wing 2: patch the hull (an hour)"
    work(files, "Nest", lambda upkeep: [upkeep.repair(job.id, seed) for seed in range(5)])
    assert numbers(files)[1][0] > 60


def test_craft_keep_their_state_through_a_second_battle(files, nest):
    save_campaign(
        files, bring_home(nest, won(next_scenario(files, "Nest"), {}, {}, {}, {"hit_points": 7}), {0})
    )
    assert numbers(files) == [(50, 1, 4), (7, 3, 10)]


def test_the_craft_that_version_1_counted_as_lost_stay_lost(files, nest, data_folder):
    as_version_1(files, data_folder, craft_lost=["X-Wing", "X-Wing"])
    assert numbers(files) == [(120, 3, 10)]


@pytest.fixture
def own_designs(files, data_folder):
    """A carrier, refitted to a design of the user's whose hangar holds another."""
    campaign = begin(files, won(scenario_of("osr", NEST, ENEMY)))
    mother = PLATFORM | {"name": "Mother", "hangar": [{"design": "platform", "count": 2}]}
    (path := data_folder / "ships" / "own.toml").parent.mkdir()
    path.write_text(toml_text({"rules": "osr", "designs": [PLATFORM, mother]}))
    work(files, "Nest", lambda upkeep: upkeep.refit(files.designs(campaign.rule_set)["mother"]))
    return path


@pytest.mark.parametrize("designs", [[], [PLATFORM | {"hp": 1}]])
def test_a_refitted_carrier_needs_nothing_of_the_shipyard(files, own_designs, data_folder, designs):
    own_designs.write_text(toml_text({"rules": "osr", "designs": designs}))
    assert upkeep_of(files, files.campaign(SEASON), "Nest").can_fight
    assert [craft.hit_points for craft in craft_of(files, "Nest")] == [PLATFORM["hp"]] * 2
    checked = ScenarioDraft.of_campaign(UserFiles(data_folder), SEASON).check(UserFiles(data_folder))
    assert (len(checked.layout.ships), checked.layout.refusals) == (3, {})


def test_a_version_1_carrier_whose_crafts_design_is_gone_says_so_and_can_be_refitted(
    files, own_designs, data_folder
):
    as_version_1(files, data_folder, craft=[])
    own_designs.unlink()
    campaign = files.campaign(SEASON)
    assert 'unknown ship design "platform"' in upkeep_of(files, campaign, "Nest").fault
    work(files, "Nest", lambda upkeep: upkeep.refit(files.designs(campaign.rule_set)["rookerycarrier"]))
    assert len(craft_of(files, "Nest")) == 6
