"""What a referee writes, and what a battle holds."""

from typing import Annotated

from starfray.engine import (
    Bonus,
    Coordinate,
    Count,
    Design,
    DiceText,
    Origin,
    Person,
    Positive,
    Settings,
    Ship,
    ShipEntry,
    Sighting,
    State,
    about,
    setting,
)

USUAL_SIGHTING = Sighting(2, "")


class PursuitDesign(Design, frozen=True, kw_only=True):
    hull: Positive
    speed: Annotated[Count, about("Places along the line in a round.")]
    damage: DiceText


class PursuitEntry(ShipEntry, frozen=True, kw_only=True):
    at: Annotated[Coordinate, about("Its place on the line.")] = 0


class PursuitSettings(Settings, frozen=True, kw_only=True):
    defense: Annotated[Bonus, setting(Origin.HOUSE, "shot", "What a shot has to meet.")] = 8


class Boat(Ship[Person], kw_only=True):
    design: PursuitDesign
    hull: int
    x: int


class Pursuit(State[Boat, PursuitSettings], kw_only=True):
    def distance(self, ship: Boat, other: Boat) -> int:
        return self.sighting(ship, other, USUAL_SIGHTING).distance if self.mapless else abs(ship.x - other.x)

    def nearest_enemy(self, ship: Boat) -> Boat | None:
        return min(self.enemies(ship), key=lambda enemy: self.distance(ship, enemy), default=None)
