"""Set-up that this game's rule tests share. Ships start at cruising speed: +0 AC, -1 to hit."""

from starfray.geometry.grids import Arc
from starfray.rulesets.osr.rules.attacks.shots import Attack
from starfray.rulesets.osr.rules.movement.moves import Move
from starfray.rulesets.osr.rules.systems import label
from starfray.testing.staging import Stage, scenario_of

LASER = {"name": "Laser", "damage": "1d10x10", "attack": 10, "arc": "turret", "station": "pilot"}


def hull(size, **keys):
    """A plain design, named for its size, whose numbers are easy to follow."""
    plain = {"name": size, "size": size, "ac": 10, "hp": 1000, "dr": 0, "move": 6, "maneuver": 0}
    return plain | {"weapons": [LASER]} | keys


def blue(design, at=(0, 0), facing="north", **keys):
    return {"design": design, "side": "Blue", "at": list(at), "facing": facing, **keys}


def red(design, at=(0, 1), facing="south", **keys):
    return blue(design, at, facing, side="Red", **keys)


class Fight(Stage):
    """The first ship is the `attacker` and the second the `target`. A design may be a name or a table."""

    def __init__(self, *ships, dice=None, **keys):
        own = {each["design"]["name"]: each["design"] for each in ships if isinstance(each["design"], dict)}
        entries = [
            each | {"design": each["design"]["name"]} if isinstance(each["design"], dict) else each
            for each in ships
        ]
        designs = [*own.values(), *keys.pop("designs", ())]
        super().__init__(scenario_of("osr", *entries, designs=designs, **keys), dice=dice)
        self.attacker, self.target = self.ships[:2]

    def attack(self, ship=0, crew=0):
        return Attack(self.ships[ship], self.ships[ship].crew[crew])

    def fire(self, dice, shot="0:1", ship=0, crew=0):
        self.run(self.attack(ship, crew), dice=dice, answers=[shot])

    def move(self, path, dice=(), ship=0):
        self.run(Move(self.ships[ship]), dice=dice, answers=[] if path is None else [path])

    def declare(self, *orders, dice=()):
        """One order for each person who has a choice, in order; anyone left over takes the suggestion."""
        self.play("Declarations", dice=dice, answers=orders)

    def finish_round(self, dice=(), answers=()):
        self.play("Crew tasks", "Perils", dice=dice, answers=answers)
        self.end_round()

    def call(self, ship, id, dice=(), answers=()):
        offer = self.rules.repairs if self.state.outcome else self.rules.calls
        step = {call.id: call.step for call in offer(self.state, ship)}[id]
        self.run(step, dice=dice, answers=answers)

    def critical(self, kind, *dice, ship=None, arc=Arc.FRONT):
        self.call(ship or self.target, f"{kind}-critical:{arc}", dice)

    def options(self, index=-1):
        """Those of a question that the last call put, as they stand now."""
        return {option.id: option for option in self.asked[index].options(self.state)}

    def roll(self, rule):
        return [event.roll for event in self.events if event.roll and event.rule == rule][-1]


def duel(attacker, target, distance=1, **keys):
    """Two ships nose to nose."""
    return Fight(blue(attacker), red(target, (0, distance)), **keys)


def troubles(ship):
    return [label(ship, each) for each in ship.breakdowns if not each.repaired]


def named(modifiers):
    return {name: value for name, value, _ in modifiers if value}
