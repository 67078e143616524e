"""What an import found, for a preview."""

from msgspec import Struct

from starfray.engine.scenario import Design
from starfray.engine.values import MAX_SHIPS
from starfray.errors import InputError

MAX_LINES = 200_000
MAX_ITEMS = 50_000


class Wanted(Struct, frozen=True):
    """A value that a ship or a weapon can't do without, and that can be filled in under this label."""

    label: str
    hint: str


class Found(Struct, frozen=True):
    design: Design
    where: str
    """The line or row where it starts."""
    notes: list[str] = []
    """What was changed, assumed or left out."""
    number: int = 0
    """Its place among the file's ships, from 1."""
    wanted: list[Wanted] = []
    """What the weapons that were left out lack."""


class Unread(Struct, frozen=True):
    """Text that wasn't understood, and so plays no part in any design."""

    where: str
    text: str
    ship: str = ""


class Failed(Struct, frozen=True):
    """A ship that couldn't be made into a design."""

    name: str
    message: str
    """With the file, the place and the cause."""
    number: int = 0
    wanted: list[Wanted] = []


class Imported(Struct, frozen=True):
    found: list[Found] = []
    unread: list[Unread] = []
    failed: list[Failed] = []

    @property
    def designs(self) -> list[Design]:
        return [each.design for each in self.found]


def check_ship_count(ships: int, source: str) -> None:
    if ships > MAX_SHIPS:
        raise InputError(f"{source}: the limit is {MAX_SHIPS:,} ships at a time. Split the file.")
