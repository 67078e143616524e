"""A battle with as little game in it as possible, for tests of everything around the rules.

Gun platforms can't move, so a round is declarations, then a shot each.
"""

from starfray.battle.seats import REFEREE, Seat
from starfray.engine.reference import RollKind
from starfray.hosting import commands
from starfray.hosting.host import Host
from starfray.testing.staging import scenario_of

PLATFORM = {
    "name": "Platform",
    "size": "medium",
    "ac": 17,
    "hp": 500,
    "dr": 0,
    "move": 0,
    "weapons": [
        {"name": "Gun", "damage": "2d6", "attack": 0, "arc": "turret", "range_penalties": [0, 0, 0, 0]}
    ],
}
ALPHA, BRAVO, ZULU = range(3)


def platforms(*more, **keys):
    """Alpha and Bravo always fire before Zulu, and nobody has a maneuver edge to change the numbers."""
    quick, slow = PLATFORM | {"initiative": 50, "maneuver": -99}, PLATFORM | {"name": "Hulk", "maneuver": -99}
    return scenario_of(
        "osr",
        {"name": "Alpha", "design": "platform", "side": "Blue", "at": [0, 0], "player": True},
        {"name": "Bravo", "design": "platform", "side": "Blue", "at": [4, 0], "player": True},
        {"name": "Zulu", "design": "hulk", "side": "Red", "at": [2, 5]},
        *more,
        designs=[quick, slow],
        **keys,
    )


class Evening:
    """A referee, and the players `alpha` and `bravo`, against the computer."""

    def __init__(self, *, typed=(), store=None, seed=7, scenario=None, paced=False):
        seats = [Seat(id=REFEREE, referee=True), Seat(id="tv")]
        kinds = tuple(map(RollKind, typed))
        seats += [Seat(id=name, posts=(str(id),), typed=kinds) for id, name in enumerate(("alpha", "bravo"))]
        self.host = Host.start(scenario or platforms(), seats, store, seed=seed, paced=paced)

    @property
    def battle(self):
        return self.host.battle

    @property
    def ships(self):
        return self.battle.state.ships

    @property
    def story(self):
        return [event.text() for event in self.battle.events()]

    def question(self, seat):
        (question,) = self.host.view(seat).questions
        return question

    def answer(self, seat, value=None):
        question = self.question(seat)
        self.host.submit(
            seat, commands.Answer(question.ticket, question.suggested if value is None else value)
        )

    def declare(self):
        self.answer("alpha")
        self.answer("bravo")

    def shoot(self, seat, *dice):
        self.answer(seat, f"0:{ZULU}")
        for faces in dice:
            self.answer(seat, faces)

    def rule(self, command):
        self.host.submit(REFEREE, command)

    def edit(self, change):
        self.rule(commands.MakeEdit(change))

    def rolls(self, rule, ship):
        return [e.roll for e in self.battle.events() if e.roll and e.rule == rule and e.ship == ship]
