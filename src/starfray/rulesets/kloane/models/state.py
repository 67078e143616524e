"""This game's people, ships and battle."""

from enum import StrEnum

from msgspec import Struct, field

from starfray.engine import NOBODY, Person, Ship, State, Table
from starfray.rulesets.kloane.models.designs import KloaneDesign, Quality, Station
from starfray.rulesets.kloane.models.settings import KloaneSettings


class Stat(StrEnum):
    ATTACK = "attack"
    ARMOR_CLASS = "ac"
    DAMAGE = "damage"
    INITIATIVE = "initiative"
    SPEED = "speed"
    PILOT = "pilot"
    COMPUTER = "computer"
    MECHANICS = "mechanics"
    SAVE = "save"
    CRITICAL = "critical"


SKILLS = (Stat.PILOT, Stat.COMPUTER, Stat.MECHANICS)


class Drive(StrEnum):
    NONE = "none"
    SOUND = "sound"
    DAMAGED = "damaged"
    """It needs a Mechanics success to work."""
    DOWN = "down"
    """That roll has failed, and only a first-class facility can help."""


class Crew(Person, kw_only=True):
    level: int | None = None
    """Their own, which no injury to the crew lowers. Without one they go by the crew's quality."""
    targets: dict[Stat, int] = {}
    """Their own rolls needed, by skill."""
    attack: int | None = None
    phy: int = 0
    pre: int = 0
    star_knight: bool = False
    reflex_pilot: bool = False
    delegated: bool = False
    """They do as a regular captain would, and nobody is asked."""
    busy_in: int = 0
    """The round whose action they have spent away from their station's work."""
    fighter_lost: bool = False
    """They flew in this wing, and have left it."""
    in_pod: bool = False


class Damage(Struct):
    """What the critical and system charts have done to a ship."""

    computer: bool = False
    engine: bool = False
    helm: bool = False
    launch_tubes: bool = False
    weapons: bool = False
    crew_spent: bool = False
    shaken: int = 0


class KloaneShip(Ship[Crew], kw_only=True):
    design: KloaneDesign
    quality: Quality
    hired_quality: Quality
    """The quality before any injury, which a new crew has again."""
    stations: tuple[Station, ...]
    hull: int
    max_hull: int
    ac: int
    speed: int
    guns: int
    gun_damage: str
    drive: Drive
    damage: Damage = field(default_factory=Damage)
    x: int = 0
    placed: bool = False
    """It has a place of its own on the track, which a wing in its hangar has not."""
    heading: int = 1
    """1 up the track, -1 down it."""
    last_move: int = 0
    disable: bool = False
    all_out: bool = False
    hangar: list[int] = []
    """The wings that belong to it, wherever they are now."""
    fallen: list[str] = []
    """The characters who have died in those wings, in earlier battles."""
    contacts: list[int] = []
    """In a fleet action, the enemies that it has its eyes on this round."""
    sent_against: int = NOBODY
    """The enemy that a flight coordinator has given this wing."""
    starts_with: int = 0
    """How many wings are in flight when it joins the battle."""
    scrambling: int = NOBODY
    """The wing that leaves its tubes at the end of this round."""
    ready_in: int = 0
    """The first round in which a scrambled wing may act."""
    weeks_in_repair: int = 0

    @property
    def stowed(self) -> bool:
        return self.carrier != NOBODY and not self.placed


class KloaneState(State[KloaneShip, KloaneSettings], kw_only=True):
    initiative: list[str] = []
    """The sides in this round's order."""


KloaneTable = Table[KloaneState]
