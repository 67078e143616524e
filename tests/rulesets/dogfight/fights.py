"""Staged fights between plain ships whose crews have no skill, so that each die is its own total."""

from msgspec.structs import replace

from starfray.rulesets.dogfight.models.designs import Field
from starfray.rulesets.dogfight.rules.attacks import Attack, ChooseAction
from starfray.testing.staging import Stage, scenario_of

SKILLS = ("pilot", "mechanical", "electronic", "first_aid", "shooting", "dodge")
GUN = {"name": "gun", "damage": "1d20"}
TURRET = {"name": "turret", "damage": "1d20", "fields": ["turret"]}
RIFLE = {"name": "rifle", "damage": "1d8"}
FIGHTER = {"length": 10, "hull": 100, "speed": 4, "hyperdrive": True, "weapons": [GUN]}
SHIELDED = FIGHTER | {"shields": 10}
FREIGHTER = SHIELDED | {"stations": ["pilot", "gunner", "passenger", "passenger"], "weapons": [GUN, TURRET]}
WARSHIP = FIGHTER | {"length": 100, "speed": 2}
PARTY = {"on_foot": True, "stations": ["passenger", "passenger"], "personal_weapon": RIFLE}


class Fight(Stage):
    """Blue against Red, each ahead of the other. `blue` and `red` are further keys of their entries."""

    def __init__(
        self, ours=FIGHTER, theirs=FIGHTER, *, blue=None, red=None, more=(), homebrew=None, **settings
    ):
        designs = [{"name": "ours"} | ours, {"name": "theirs"} | theirs]
        ships = [
            {"name": "Blue", "design": "ours", "side": "Blue", "at": 0} | (blue or {}),
            {"name": "Red", "design": "theirs", "side": "Red", "at": 1} | (red or {}),
            *more,
        ]
        settings = {"generic_crew": dict.fromkeys(SKILLS, 0)} | settings
        super().__init__(
            scenario_of("dogfight", *ships, designs=designs, settings=settings, **(homebrew or {}))
        )
        self.blue, self.red = self.ships[:2]
        self.bearings(Field.AHEAD)

    def bearings(self, field):
        for ship in self.ships:
            ship.bearings = {enemy.post: field for enemy in self.state.enemies(ship)}

    def act(self, *answers, dice, crew=0):
        self.run(Attack(self.blue, self.blue.crew[crew]), dice=dice, answers=answers)

    def fire(self, *dice):
        """Blue's pilot fires at Red."""
        self.act("fire:0:1", dice=dice)

    def work(self, *orders, dice):
        self.play("Crew work", dice=dice, answers=orders)

    def call(self, ship, id, *, dice, answers=()):
        offered = (self.rules.repairs if self.state.outcome else self.rules.calls)(self.state, ship)
        step = next(call.step for call in offered if call.id == id)
        self.run(replace(step, called=1), dice=dice, answers=answers)

    def options(self, crew=0):
        """What one of Blue's crew is offered in the attack phase, by id."""
        return {option.id: option for option in ChooseAction(0, crew).options(self.state)}

    def cited(self):
        return [event.rule for event in self.events]


def ace(bonus, **more):
    """An entry whose pilot has this skill."""
    return {"crew": [{"pilot": bonus}]} | more
