"""The rule set as the engine sees it."""

from typing import Any

from pursuit import play
from pursuit.state import USUAL_SIGHTING, Boat, Pursuit, PursuitDesign, PursuitEntry, PursuitSettings
from pursuit.vocabulary import VOCABULARY
from starfray.engine import (
    STILL_THERE,
    Adjustable,
    Berth,
    Call,
    Gauge,
    Phase,
    RuleSet,
    Scene,
    Shape,
    Sheet,
    Sighting,
    Space,
    Table,
    Token,
    roughly,
    steps_of,
)


class PursuitRules(RuleSet[Pursuit, Boat]):
    id = "pursuit"
    title = "Pursuit"
    credit = "Starfray's example game"

    state_type = Pursuit
    ship_type = Boat
    settings_type = PursuitSettings
    design_type = PursuitDesign
    entry_type = PursuitEntry

    phases = (
        Phase[Pursuit]("Helm", lambda state: [play.Steer()]),
        Phase[Pursuit]("Guns", play.plan_shots),
    )
    steps = steps_of(__package__)
    stats = {stat: stat for stat in ("attack", "defense", "damage", "speed", "initiative")}
    vocabulary = VOCABULARY
    usual_sighting = USUAL_SIGHTING

    def build(self, state: Pursuit, berth: Berth, **common: Any) -> Boat:
        return Boat(**common, crew=[], hull=berth.design.hull, x=berth.entry.at)

    def sighting(self, state: Pursuit, ship: Boat, other: Boat) -> Sighting:
        return Sighting(state.distance(ship, other), "")

    def helpless(self, state: Pursuit, ship: Boat) -> bool:
        return False

    def sheet(self, state: Pursuit, ship: Boat) -> Sheet:
        return Sheet(ship.design.name, [Gauge("Hull", max(0, ship.hull), ship.design.hull)])

    def scene(self, state: Pursuit) -> Scene:
        ships = [ship for ship in state.ships if ship.status in STILL_THERE]
        return Scene(Space.TRACK, [Token(ship.post, Shape.FIGHTER, ship.id, x=ship.x) for ship in ships])

    def adjustables(self, state: Pursuit, ship: Boat) -> list[Adjustable]:
        return [Adjustable("hull", "Hull", 1, ship.design.hull), Adjustable("x", "Place", -100, 100)]

    def settle(self, table: Table[Pursuit], ship: Boat) -> None:
        if ship.active:
            ship.hull = max(1, ship.hull)

    def calls(self, state: Pursuit, ship: Boat) -> list[Call]:
        return [Call("shot", "a shot", play.Shoot(ship))]

    def veil(self, ship: Boat) -> None:
        ship.hull = roughly(ship.hull, ship.design.hull)

    def faults(self, state: Pursuit) -> list[str]:
        return [f"{ship.name} fights on with no hull" for ship in state.in_fight() if ship.hull <= 0]


RULES = PursuitRules()
