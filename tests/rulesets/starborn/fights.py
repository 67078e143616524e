"""Two plain ships, to stage one rule at a time."""

from starfray.rulesets.starborn.rules.attacks.firing import Shoot
from starfray.rulesets.starborn.rules.movement.sailing import Move
from starfray.rulesets.starborn.rules.turns import HelmActs
from starfray.testing.staging import Stage, scenario_of

BRIG = {
    "class": "C",
    "tons": 2,
    "hp": 150,
    "ac": 12,
    "speed": 8,
    "weapons": [{"type": "medium ballista", "arc": "fore"}],
}
HELMSMAN, GUNNER, LOOKOUT, CARPENTER, DECKHAND = range(5)
"""The first of the brig's crew. A second deckhand and two loaders follow."""

_ENTRY_KEYS = {
    "drill",
    "at",
    "facing",
    "player",
    "hidden",
    "crew",
    "camouflaged",
    "behind_mass",
    "in_shadow",
    "side",
}


class Fight(Stage):
    """Ours lies at the centre and faces north, and Theirs faces it."""

    @property
    def ours(self):
        return self.ships[0]

    @property
    def theirs(self):
        return self.ships[1]

    def fire(self, aim="hull", *, dice):
        self.run(Shoot(self.ours, self.ours.crew[GUNNER], 0), answers=[f"fire:1:{aim}"], dice=dice)

    def from_the_helm(self, choice, *, dice):
        self.run(HelmActs(self.ours, self.ours.crew[HELMSMAN]), answers=[choice], dice=dice)

    def move(self, path, ship=0):
        self.run(Move(self.ships[ship], self.ships[ship].crew[HELMSMAN]), answers=[path], dice=[])

    def next_round(self):
        self.play("Reloading", dice=[])
        self.end_round()

    def options(self, question):
        return {option.id: option for option in question.options(self.state)}

    def calls(self, ship=0):
        return {call.id: call.step for call in self.rules.calls(self.state, self.ships[ship])}


def duel(ours=None, theirs=None, *others, distance=2, obstacles=(), actions=(), traits=(), **settings):
    """Each ship is a dict of design and scenario keys that differ from the brig's."""
    usual = [
        {"side": "Blue", "at": [0, 0], "facing": "north"},
        {"side": "Red", "at": [0, distance], "facing": "south"},
        *[{"side": "Red", "at": [0, -9]}] * len(others),
    ]
    ships, designs = [], []
    for name, place, keys in zip(("Ours", "Theirs", "Third"), usual, (ours, theirs, *others), strict=False):
        keys = place | (keys or {})
        ships.append({"design": name} | {key: keys[key] for key in keys.keys() & _ENTRY_KEYS})
        designs.append(BRIG | {"name": name} | {key: keys[key] for key in keys.keys() - _ENTRY_KEYS})
    lists = {"obstacles": list(obstacles), "actions": list(actions), "traits": list(traits)}
    scenario = scenario_of("starborn", *ships, designs=designs, settings=settings, **lists)
    return Fight(scenario)


def armed(kind, arc="fore", **keys):
    return {"weapons": [{"type": kind, "arc": arc}], **keys}


def facts(fight, ship=0):
    return dict(fight.rules.sheet(fight.state, fight.ships[ship]).facts)
