"""A battle with an unseen ship in it looks, to the last byte, like the same battle without."""

import re
from random import Random

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from starfray.battle.question_views import question_view
from starfray.battle.seats import REFEREE, Seat
from starfray.engine import Choice, Option, Pick
from starfray.engine.registry import opening_of, rule_set_ids
from starfray.engine.state import AnyState
from starfray.engine.table import Table
from starfray.errors import IllegalError
from starfray.exports.exporting import export
from starfray.exports.kinds import Export
from starfray.files.scenarios import read_scenario
from starfray.files.sources import Sources
from starfray.hosting import commands as c
from starfray.hosting.host import Host
from starfray.hosting.renumbering import as_meant, renumbered
from starfray.testing.staging import scenario_of
from tests.battles import Evening, platforms

SCENARIOS = [f"{rules}-first-night" for rules in rule_set_ids()]


def table_of(name, *, unseen):
    document = Sources().scenario(name)
    ships = document.data["ships"]
    ours = next((each for each in ships if each.get("player")), ships[0])["side"]
    if unseen:
        ships.insert(0, {"design": ships[-1]["design"], "name": "Zzyzx", "side": "Cartel", "arrives": 99})
    scenario = read_scenario(document, Sources(), assignments=["round_limit=30"])
    return Host.start(scenario, [Seat(id="ours", sides=(ours,))], seed=1)


def shown(host, seat="ours"):
    view = renumbered(host.battle, host.view(seat, 30))
    return replace(view, questions=[replace(question, ticket="") for question in view.questions])


def faces_by_name(table, key, dice):
    """Real dice depend on the ids of the ships that roll them."""
    round, phase, _, post, rest = key.split("|", 4)
    ship, _, person = post.partition(".")
    return dice.throw(f"{round} {phase} {ship and table.state.ships[int(ship)].name} {person} {rest}")


def answer_alike(hosts, question, luck):
    offered = [option.id for option in question.options if not option.unavailable]
    value = luck.choice(offered) if question.kind == "pick" and luck.random() < 0.4 else question.suggested
    for host in hosts:
        true = host.view("ours", 0)
        host.submit("ours", as_meant(host.battle, true, c.Answer(true.questions[0].ticket, value)))


@pytest.mark.parametrize("name", SCENARIOS)
def test_nothing_that_a_player_is_sent_tells_that_a_ship_is_missing(name, monkeypatch):
    monkeypatch.setattr(Table, "_faces", faces_by_name)
    plain, haunted, luck = table_of(name, unseen=False), table_of(name, unseen=True), Random(1)
    while plain.battle.state.round < 3:
        view = shown(plain)
        assert to_builtins(shown(haunted)) == to_builtins(view)
        answer_alike((plain, haunted), view.questions[0], luck)
    # A replay also draws bearings that have yet to be rolled, and cards come from trial fights.
    for kind in set(Export) - {Export.BATTLE, Export.PNG, Export.REPLAY, Export.CARDS}:
        assert export(haunted.battle, kind) == export(plain.battle, kind), kind


def test_a_ship_keeps_its_number_and_the_next_to_be_seen_takes_the_next():
    late = (
        {"design": "hulk", "side": "Red", "name": f"Late {n}", "arrives": n, "at": [n, 7]} for n in (9, 3, 2)
    )
    host = Host.start(platforms(*late), [Seat(id="ours", sides=("Blue",))], seed=1)
    while host.battle.state.round < 3 or host.battle.state.phase != "Attacks":
        question = host.view("ours").questions[0]
        host.submit("ours", c.Answer(question.ticket, question.suggested))
    view, true = shown(host), host.view("ours")
    assert [(ship.id, ship.name) for ship in view.ships][2:] == [(2, "Zulu"), (3, "Late 2"), (4, "Late 3")]
    ticket = true.questions[0].ticket
    assert as_meant(host.battle, true, c.Answer(ticket, "0:3")).value == "0:5"
    with pytest.raises(IllegalError, match='unknown option "0:5"'):
        as_meant(host.battle, true, c.Answer(ticket, "0:5"))


@pytest.mark.parametrize(
    ("in_sight", "wanted", "names"),
    [
        (2, "Hulk", ["Hulk 0", "Hulk 3", "Hulk 1", "Hulk 2"]),
        (1, "Hulk", ["Hulk 0", "Hulk 1", "Hulk"]),
        (2, "Hulk 1", ["Hulk 1", "Hulk 2", "Hulk 3", "Hulk 4"]),
    ],
)
def test_ships_in_sight_are_numbered_first_unless_an_objective_goes_by_number(in_sight, wanted, names):
    hulks = (
        {"design": "hulk", "side": "Red", **more}
        for more in ({"hidden": True}, {"arrives": 2}, {"count": in_sight})
    )
    scenario = platforms(*hulks, objectives=[{"side": "Blue", "goal": "defeat", "ships": [wanted]}])
    assert [re.sub("[0-9]{2}", "0", ship.name) for ship in opening_of(scenario).ships[3:]] == names


@pytest.mark.parametrize("cover", ["hidden", "camouflaged", "behind_mass", "in_shadow"])
def test_no_number_in_a_name_counts_the_hidden_sisters(cover):
    raider = {"design": "heron-brig", "name": "Raider", "side": "Red"}
    groups = (
        raider | {cover: True, "count": 30},
        raider | {"count": 2},
        {"design": "heron-brig", "side": "Blue"},
    )
    *hidden, one, two, _ = (ship.name for ship in opening_of(scenario_of("starborn", *groups)).ships)
    assert (one, two) == ("Raider 1", "Raider 2")
    numbers = {int(name.split()[1]) for name in hidden}
    assert len(numbers) == 30 < max(numbers) - min(numbers)


GHOST = {"design": "hulk", "side": "Red", "name": "Ghost", "hidden": True, "at": [9, 9]}


def evening_with(*ships, objective):
    return Evening(scenario=platforms(*ships, objectives=[objective]))


def test_an_objective_that_covers_every_enemy_is_worded_for_those_in_sight():
    evening = evening_with(GHOST, objective={"side": "Blue", "goal": "defeat"})
    assert evening.host.view("alpha").objectives == [("Blue", "put Zulu out of the fight")]
    assert evening.host.view(REFEREE).objectives == [("Blue", "put Zulu and Ghost out of the fight")]


@pytest.mark.parametrize(
    ("side", "told"), [("Red", "Victory for Red."), ("Cartel", "Victory for an unseen side.")]
)
def test_the_outcome_names_nothing_that_was_never_seen(side, told):
    late = GHOST | {"side": side, "at": [900, 900]}
    evening = evening_with(late, objective={"side": side, "goal": "survive", "ships": ["Ghost"], "round": 1})
    evening.host.submit("alpha", c.PlayAs("regular", ()))
    evening.host.submit("bravo", c.PlayAs("regular", ()))
    assert "Ghost" in evening.host.view(REFEREE).outcome.text
    for seat in ("alpha", "tv"):
        view = evening.host.view(seat)
        assert view.outcome.text == view.log[-1].text == told
        assert not re.search("Ghost|Cartel", str(to_builtins(view)))


class Haul(Choice, frozen=True):
    spelling = "haul:{load}:{winch}"
    ships = ("load",)
    load: int
    winch: int


class Hauling(Pick[AnyState, Haul | str], frozen=True):
    rule = "opening"

    def prompt(self, state):
        return ""

    def options(self, state):
        return [
            Option(Haul(4, 4).id, "Haul"),
            Option("ram:4:1", "Ram", "", "far", target=4),
            Option("wait:4", "Ghost"),
        ]

    def suggest(self, state):
        return "wait:4"


def test_only_what_stands_for_a_ship_is_renumbered_in_an_option(monkeypatch):
    unseen = {"design": "hulk", "side": "Red", "arrives": 9}
    document = {"design": "hulk", "side": "Red", "name": "Ghost", "at": [9, 9]}
    host = Evening(scenario=platforms(document | unseen | {"name": "Late"}, document)).host
    view, question = host.view("alpha"), Hauling(0, 0)
    monkeypatch.setattr(type(host.battle), "questions", {"": question})
    view = replace(view, questions=[question_view(host.battle.rules, question, host.battle.state)])
    options = renumbered(host.battle, view).questions[0].options
    assert [option.id for option in options] == ["haul:3:4", "ram:3:1", "wait:4"]


def test_a_force_powers_subject_is_renumbered_only_if_it_is_a_ship():
    powers = [{"name": on, "check": 12, "on": on} for on in ("own ship", "intruder")]
    adept = {
        "design": "hulk",
        "side": "Blue",
        "crew": [{"powers": powers}],
        "intruders": [{}] * 5,
        "at": [8, 0],
    }
    scenario = platforms({"design": "hulk", "side": "Red", "arrives": 9}, adept)
    host = Host.start(scenario, [Seat(id="ours", sides=("Blue",))], seed=1)
    while (question := host.view("ours").questions[0]).rule != "force-phase":
        host.submit("ours", c.Answer(question.ticket, question.suggested))
    ids = [option.id for option in shown(host).questions[0].options]
    assert ids[:6] == ["0:3", "1:0", "1:1", "1:2", "1:3", "1:4"]


def test_hidden_carriers_craft_keep_their_own_names():
    carriers = {"design": "rookery-carrier", "name": "Nest", "side": "Red", "count": 2, "hidden": True}
    ships = opening_of(platforms(carriers)).ships[3:]
    assert [bool(re.fullmatch("Nest [0-9]{2,3}", ship.name)) for ship in ships] == [
        ship.carrier < 0 for ship in ships
    ]
