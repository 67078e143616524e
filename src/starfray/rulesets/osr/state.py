"""This game's ships, people and missiles during a battle."""

from enum import StrEnum

from msgspec import Struct

from starfray.engine.state import NOBODY, Person, Ship, State, Step
from starfray.engine.table import Table
from starfray.geometry.grids import Arc
from starfray.rulesets.osr.designs import OsrDesign, Station, WeaponDesign
from starfray.rulesets.osr.settings import OsrSettings, Pace

SUCCESS = 100
"""Added to a successful maneuver roll, so that one number ranks successes above failures."""


class Stat:
    """What an effect can modify."""

    ATTACK = "attack"
    ARMOR_CLASS = "armor-class"
    PILOTING = "piloting"
    NAV = "nav"
    REPAIR = "repair"


class Order(StrEnum):
    NORMAL = "normal"
    DEFENSIVE = "defensive"
    FLEE = "flee"
    EVADE = "flee-defensive"
    ANGLE = "angle"
    LEVEL = "level"
    JUMP = "jump"
    ASSIST = "assist"
    SENSOR_LOCK = "lock"
    JURY_RIG = "jury-rig"
    REPAIR_SHIELDS = "repair-shields"
    STATION = "station"


class Trouble(StrEnum):
    """What a critical hit can do to a ship."""

    STABILIZER_DAMAGED = "stabilizer-damaged"
    STABILIZER_DESTROYED = "stabilizer-destroyed"
    SHIELD_ARC_DOWN = "shield-arc-down"
    SHIELDS_DESTROYED = "shields-destroyed"
    SENSORS_DAMAGED = "sensors-damaged"
    SENSORS_DESTROYED = "sensors-destroyed"
    COMPUTER_DAMAGED = "computer-damaged"
    COMPUTER_DESTROYED = "computer-destroyed"
    ENGINES_DAMAGED = "engines-damaged"
    ENGINES_OUT = "engines-knocked-out"
    ENGINES_DESTROYED = "engines-destroyed"
    COMMS_DAMAGED = "comms-damaged"
    COMMS_DESTROYED = "comms-destroyed"
    GUN_DAMAGED = "gun-damaged"
    WEAPON_DESTROYED = "weapon-destroyed"
    HYPERDRIVE_DAMAGED = "hyperdrive-damaged"
    HYPERDRIVE_OUT = "hyperdrive-knocked-out"
    BACKUP_OUT = "backup-knocked-out"
    ARMOR_STRIPPED = "armor-stripped"


class Breakdown(Struct):
    """One critical result. Each is jury-rigged and repaired on its own."""

    trouble: Trouble
    amount: int = 0
    arc: Arc | None = None
    weapon: int = NOBODY
    rigged_for: int = 0
    """Rounds until a jury-rig lapses."""
    repaired: bool = False
    """Breakdowns are flagged and not deleted, as steps and answers name them by index."""


class Crew(Person, kw_only=True):
    dex: int
    intelligence: int
    pilot: int
    ranged: int
    nav: int
    repair: int
    busy: bool = False
    """A task takes this whole round."""


class Weapon(Struct):
    design: WeaponDesign
    station: Station
    ammunition: int | None
    fired_in: int = 0
    """The round in which it last fired."""


class OsrShip(Ship[Crew], kw_only=True):
    design: OsrDesign
    dr: int
    shield_dr: int
    maneuver: int
    initiative: int
    hit_points: int
    shields: int
    weapons: list[Weapon]
    x: int
    y: int
    facing: int
    speed: int
    pace: Pace
    placed: bool
    aimed: bool
    reversing: bool = False
    last_path: str = ""
    moved_in: int = 0
    """The round in which it last moved."""
    rank: int = 0
    """This round's maneuver roll, plus `SUCCESS` if it succeeded."""
    defensive: bool = False
    angled: Arc | None = None
    breakdowns: list[Breakdown] = []
    core_blows_in: int = 0
    """Ends of round until an overloaded core explodes, or 0."""


class Missile(Struct):
    id: int
    ship: int
    gunner: int
    weapon: int
    target: int
    x: int
    y: int
    facing: int
    fuel: int


class OsrState(State[OsrShip, OsrSettings], kw_only=True):
    missiles: list[Missile] = []
    missiles_launched: int = 0
    initiative: list[str] = []
    """The sides, winner first."""
    maneuver_winner: str = ""
    """The side that held the top maneuver roll when initiative was last rolled."""
    tasks: list[Step] = []
    """The full-round tasks under way, which are rolled at the end of the round."""


OsrTable = Table[OsrState]
