"""The rule set as the engine sees it."""

from typing import Any

from pursuit import play
from pursuit.state import USUAL_SIGHTING, Boat, Pursuit, PursuitDesign, PursuitEntry, PursuitSettings
from starfray.engine.knowledge import roughly
from starfray.engine.losses import STILL_THERE
from starfray.engine.pictures import Gauge, Scene, Shape, Sheet, Space, Token
from starfray.engine.ruleset import Adjustable, Call, Phase, RuleSet
from starfray.engine.scenario import Berth
from starfray.engine.state import Step
from starfray.engine.table import Table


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
        Phase[Pursuit]("Helm", lambda state: [Step("helm")]),
        Phase[Pursuit]("Guns", lambda state: [Step("shot", ship.id) for ship in state.in_fight()]),
    )
    steps = {"helm": play.helm, "shot": play.shot}
    stats = {"defense": "defense"}
    usual_sighting = USUAL_SIGHTING

    def build(self, state: Pursuit, berth: Berth, **common: Any) -> Boat:
        return Boat(**common, crew=[], hull=berth.design.hull, x=berth.entry.at)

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
        return [Call("shot", "a shot", Step("shot", ship.id))]

    def veil(self, ship: Boat) -> None:
        ship.hull = roughly(ship.hull, ship.design.hull)

    def faults(self, state: Pursuit) -> list[str]:
        return [f"{ship.name} fights on with no hull" for ship in state.in_fight() if ship.hull <= 0]


RULES = PursuitRules()
