import pytest

from starfray.errors import InputError
from starfray.files.sources import Sources
from starfray.rulesets.starborn.game import RULES
from starfray.rulesets.starborn.models.designs import Material, Plating, ShipClass
from starfray.testing.staging import Stage, scenario_of
from tests.rulesets.starborn.fights import armed, duel, facts


@pytest.mark.pins("starborn", "maneuverability", "plating", "armor-value")
def test_a_plated_elfwood_ship_with_a_trained_crew_has_av_12_mb_2_and_18_tons_of_cargo():
    design = {"class": "B", "material": "elfwood", "plating": "heavy", "rating": "trained", "cargo": 20}
    fight = duel(theirs=design | {"player": True})
    sheet = facts(fight, 1)
    assert (sheet["AV"][:2], sheet["MB"][:2], sheet["Cargo"]) == ("12", "+2", "18 tons")
    fight.play("Initiative", dice=[5, 10])
    assert fight.theirs.rank[0] == 12
    fight.fire(dice=[15, 10, 5, 5])
    assert fight.theirs.hit_points == 142


@pytest.mark.parametrize(
    ("ship_class", "bonus", "turns"),
    [("A", "+4", 3), ("B", "+2", 3), ("C", "+0", 2), ("D", "-2", 2), ("E", "-4", 1), ("F", "-6", 1)],
)
def test_each_class_has_its_bonus_and_turns(ship_class, bonus, turns):
    sheet = facts(duel({"class": ship_class}))
    assert sheet["MB"].startswith(bonus)
    assert sheet["Class"].startswith(f"{ship_class} ({turns} turn")


@pytest.mark.parametrize(("material", "av"), [("wood", 5), ("ironwood", 8), ("elfwood", 10), ("tritium", 14)])
def test_each_material_has_its_armor_value(material, av):
    assert facts(duel({"material": material}))["AV"] == f"{av} ({material})"


@pytest.mark.parametrize(
    ("plating", "expected"),
    [
        ("none", ["5", "+0", "10"]),
        ("light", ["6", "-1", "9.5"]),
        ("heavy", ["7", "-2", "9"]),
        ("reinforced", ["8", "-3", "8.5"]),
    ],
)
def test_plating_trades_maneuverability_and_cargo_for_armor(plating, expected):
    sheet = facts(duel({"plating": plating, "cargo": 10}))
    assert [sheet[fact].split()[0] for fact in ("AV", "MB", "Cargo")] == expected


@pytest.mark.parametrize(
    ("rating", "mb"), [("green", "-1"), ("average", "+1"), ("trained", "+3"), ("crack", "+5")]
)
def test_the_crew_rating_and_upgrades_add_to_mb(rating, mb):
    assert facts(duel({"rating": rating, "upgrades": 1}))["MB"].startswith(mb)


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("light ballista", (6, "1d10", 2, 30, 1, "easy")),
        ("medium ballista", (4, "3d10", 3, 50, 2, "average")),
        ("heavy ballista", (2, "5d10", 4, 70, 3, "difficult")),
        ("light catapult", (5, "4d10", 3, 90, 2, "average")),
        ("Medium-Catapult", (4, "6d10", 4, 120, 2, "average")),
        ("heavy catapult", (3, "8d10", 5, 150, 3, "difficult")),
        ("bombard", (2, "8d10", 3, 75, 3, "very difficult")),
    ],
)
def test_each_weapon_comes_with_its_numbers_and_its_crew(kind, expected):
    ship = duel(armed(kind)).ours
    weapon, crew = ship.weapons[0], sum(person.weapon == 0 for person in ship.crew)
    stats = weapon.type
    assert (stats.reach, stats.damage, crew, weapon.hit_points, stats.rate, stats.quick_load) == expected


def test_listed_people_take_the_places_that_they_ask_for_before_the_rest_are_filled():
    crew = [{"name": "Any"}, {"name": "Gun", "weapon": 2}, {"name": "Helm", "station": "helmsman"}]
    ship = duel({"weapons": [{"type": "light ballista"}] * 2, "crew": crew}).ours
    assert [(each.station, each.weapon) for each in ship.crew[:3]] == [
        ("gunner", 0),
        ("gunner", 1),
        ("helmsman", -1),
    ]
    assert len(ship.crew) == 9
    assert [weapon.name for weapon in ship.weapons] == ["fore light ballista 1", "fore light ballista 2"]


def test_nameless_hands_who_never_aim_their_weapon_are_called_loaders():
    ship = duel({"weapons": [{"type": "light ballista"}] * 2, "crew": [{"name": "Gun", "weapon": 2}]}).ours
    hands = [each for each in ship.crew if each.station == "gunner"]
    assert [(each.name.removeprefix(f"{ship.name}'s "), each.weapon) for each in hands] == [
        ("Gun", 1),
        ("gunner", 0),
        ("loader 1", 0),
        ("loader 2", 1),
    ]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (armed("light balista"), 'Did you mean "light ballista"'),
        ({"spells": ["wish"]}, 'unknown spell "wish"'),
        ({"facing": "east"}, "can't face east"),
        ({"crew": [{"weapon": 2}]}, "this ship has 1 weapon"),
        ({"weapons": [], "crew": [{"station": "gunner"}]}, "this ship has 0 weapons"),
        ({"crew": [{"station": "lookout", "weapon": 1}]}, "only a gunner has a weapon"),
        ({"crew": [{"station": "helmsman"}] * 2}, "only one of the crew"),
    ],
)
def test_an_impossible_ship_is_refused_with_the_reason(keys, message):
    with pytest.raises(InputError, match=message):
        duel(keys)


def test_the_bundled_designs_can_all_be_built_and_cover_every_class_material_and_plating():
    names = [design.name for design in Sources().designs(RULES).values()]
    ships = [{"design": name, "side": str(index % 2)} for index, name in enumerate(names)]
    designs = [ship.design for ship in Stage(scenario_of("starborn", *ships)).ships]
    assert {design.ship_class for design in designs} == set(ShipClass)
    assert {design.material for design in designs} == set(Material)
    assert {design.plating for design in designs} == set(Plating)
