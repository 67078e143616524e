"""Rules that are for players follow the seats, and a person's rolls are theirs to make."""

import pytest

from starfray.battle.battle import Battle
from starfray.battle.seats import REFEREE, REGULAR, Seat
from starfray.battle.typed_dice import EnterDice
from starfray.captains.levels import CAPTAINS
from starfray.engine.reference import RollKind
from starfray.hosting import commands as c
from starfray.hosting.host import Host
from starfray.testing.staging import scenario_of

DESIGNS = {"starborn": "heron-brig", "osr": "x-wing", "kloane": "whippet-scout", "dogfight": "shrike"}


def start(*seats, rules="starborn"):
    blue, red = {"side": "Blue", "player": True}, {"side": "Red"}
    ships = ({"design": DESIGNS[rules], **each} for each in (blue, red))
    # Recoil keeps captains to their guns.
    scenario = scenario_of(rules, *ships, settings={"ram_recoil": True} if rules == "starborn" else {})
    return Host.start(scenario, list(seats), seed=1)


def quick_loaders(host):
    assert host.battle.state.outcome
    return {event.ship for event in host.battle.events() if event.rule == "quick-load"}


def player(**keys):
    return Seat(id="player", captain=REGULAR, **keys)


def referee(**keys):
    return Seat(id=REFEREE, referee=True, captain=REGULAR, **keys)


@pytest.mark.parametrize(
    ("seats", "ships"),
    [
        ([], {0}),
        ([player(sides=("Blue",)), referee(sides=("Red",))], {0}),
        ([player(sides=("Red",))], {1}),
        ([player(posts=("1.0",)), referee()], {1}),
        ([player(posts=("1",)), referee(posts=("0",))], {0, 1}),
    ],
)
def test_quick_load_is_for_the_ships_that_players_have(seats, ships):
    assert quick_loaders(start(*seats)) == ships


def test_a_seat_counts_from_when_it_is_taken_and_what_went_before_stands():
    host = start(Seat(id=REFEREE, referee=True, sides=("Blue", "Red")))

    def answer():
        question = host.view(REFEREE).questions[0]
        host.submit(REFEREE, c.Answer(question.ticket, question.suggested))

    while not any(event.rule == "attack" and event.ship == 1 for event in host.battle.events()):
        answer()
    story = list(host.battle.events())
    host.submit(REFEREE, c.SetSeat(Seat(id="player", posts=("1",))))
    for _ in range(3):
        reopened = Battle(host.battle.record.copy(), CAPTAINS)
        assert (reopened.notice, reopened.state) == ("", host.battle.state)
        answer()
    assert host.battle.state.ships[1].is_players
    assert list(host.battle.events())[: len(story)] == story


@pytest.mark.parametrize(
    ("map", "runs", "rule"),
    [("hex", True, "skill-challenge"), ("narrative", False, "heroic-action"), ("hex", False, "quick-load")],
)
def test_a_starborn_crew_roll_their_own_checks(map, runs, rule):
    ships = ({"design": "heron-brig", "side": side} for side in ("Blue", "Red"))
    scenario = scenario_of(
        "starborn",
        *ships,
        settings={"map": map, "ram_recoil": True, "round_limit": 4},
        objectives=[{"side": "Red", "goal": "escape"}] * runs,
    )
    host = Host.start(scenario, [Seat(id="player", sides=("Red",), typed=tuple(RollKind))], seed=1)
    assert rule in dice_asked(host, rounds=4)


@pytest.mark.parametrize("rules", DESIGNS)
@pytest.mark.parametrize("side", ["Blue", "Red"])
def test_initiative_is_asked_as_a_real_die(rules, side):
    host = start(Seat(id="player", sides=(side,), typed=tuple(RollKind)), rules=rules)
    assert "initiative" in dice_asked(host, rounds=1)


def dice_asked(host, rounds):
    asked = set()
    while host.battle.state.round <= rounds and host.battle.questions:
        ticket, question = next(iter(host.battle.questions.items()))
        if isinstance(question, EnterDice):
            asked.add(question.cited)
        host.submit("player", c.Answer(ticket, host.battle.question_view(ticket).suggested))
    return asked
