"""Staged fights for this game. A ship is on side Blue at 0 unless its entry says otherwise."""

from starfray.battle import edits
from starfray.engine import as_value
from starfray.rulesets.kloane.rules.attacks import Attack
from starfray.rulesets.kloane.rules.carriers import CoordinatorActs
from starfray.rulesets.kloane.rules.engineering import EngineerActs
from starfray.rulesets.kloane.rules.navigation import NavigatorActs
from starfray.rulesets.kloane.rules.piloting import PilotActs
from starfray.testing.staging import Stage, scenario_of

FRIGATE, CRUISER, FIGHTER, WING = "lantern-frigate", "rookery-cruiser", "gnat-fighter", "fighter-wing"
KNIGHT = {"name": "Yseult", "level": 4, "pre": 2, "star_knight": True}


def blue(design=FRIGATE, **keys):
    return {"design": design, "name": "Blue", "side": "Blue", "at": 0, **keys}


def red(design=FRIGATE, **keys):
    return {"design": design, "name": "Red", "side": "Red", "at": 1, **keys}


class Fight(Stage):
    def __init__(self, *ships, dice=None, **keys):
        super().__init__(scenario_of("kloane", *(ships or (blue(), red())), **keys), dice=dice)

    def named(self, name):
        return next(ship for ship in self.ships if ship.name == name)

    @property
    def blue(self):
        return self.named("Blue")

    @property
    def red(self):
        return self.named("Red")

    def act(self, acts, station, answer=None, *, dice=(), ship=None, then=()):
        """The step of the first person at a station, on Blue unless another ship is given."""
        ship = ship or self.blue
        self.run(acts(ship, at(ship, station)), dice=dice, answers=[answer, *then])

    def navigate(self, answer=None, **script):
        self.act(NavigatorActs, "navigator", answer, **script)

    def engineer(self, answer=None, **script):
        self.act(EngineerActs, "engineer", answer, **script)

    def direct(self, answer=None, **script):
        self.act(CoordinatorActs, "flight-coordinator", answer, **script)

    def fly(self, answer=None, **script):
        self.act(PilotActs, "pilot", answer, **script)

    def fire(self, *, dice, intent="fire", then=()):
        """One of Blue's guns fires at Red."""
        station = "gunner" if self.blue.design.ship_class > 1 else "pilot"
        self.act(Attack, station, f"{intent}:{self.red.id}", dice=dice, then=then)

    def calls(self, ship):
        return {call.id: call for call in edits.calls(self.rules, self.state, ship)}

    def call(self, ship, id, *, dice=(), answers=()):
        self.run(self.calls(ship)[id].step, dice=dice, answers=answers)

    def adjust(self, ship, **values):
        edits.Adjust(ship.id, values).apply(self.rules, self.table, 1)
        assert not self.rules.faults(self.state)

    def options(self, question, station, ship=None):
        ship = ship or self.blue
        return {each.id: each for each in question(ship.id, at(ship, station).id).options(self.state)}

    def suggestion(self, question, station, ship=None):
        ship = ship or self.blue
        return as_value(question(ship.id, at(ship, station).id).suggest(self.state))

    @property
    def last_roll(self):
        return next(event.roll for event in reversed(self.events) if event.roll)


def at(ship, station):
    return next(person for person in ship.crew if person.station == station)


def wounds(ship):
    """Damage taken, by station, of those who have any."""
    hurt = [person for person in ship.crew if person.hit_points < person.max_hit_points]
    return [(person.station, person.max_hit_points - person.hit_points) for person in hurt]
