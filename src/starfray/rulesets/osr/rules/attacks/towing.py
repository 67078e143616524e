"""Where a tractor beam's operator moves the ship that it holds."""

from starfray.engine import Choice, Option, Pick, Sighting, all_at_station, pair_of
from starfray.geometry.grids import SQUARES, Cell
from starfray.geometry.lines import toward
from starfray.rulesets.osr.models.rule_ids import Rule
from starfray.rulesets.osr.models.state import OsrShip, OsrState, OsrTable
from starfray.rulesets.osr.rules.movement.hazards import fly, line_to
from starfray.rulesets.osr.rules.range_and_arcs import USUAL_SIGHTING, distance_between
from starfray.rulesets.osr.rules.vicinity import square
from starfray.text import counted

_STAY = (0, 0)


class Pull(Choice, frozen=True):
    """In squares. With no map, `east` adds to the range."""

    spelling = "{east},{north}"
    east: int
    north: int


class Tow(Pick[OsrState, Pull], frozen=True):
    catch: int

    rule = Rule.TRACTOR
    heading = "Tow"

    def prompt(self, state: OsrState) -> str:
        return f"Where does the beam move {state.ships[self.catch].name}?"

    def options(self, state: OsrState) -> list[Option]:
        holder, catch = state.ships[self.ship], state.ships[self.catch]
        most, inward = _strength(state, holder), _inward(state, holder, catch)
        labels = {_STAY: f"Hold {catch.name} where it is"}
        labels.setdefault(inward, f"Draw {catch.name} in")
        if state.mapless:
            nearest = -min(most, distance_between(state, holder, catch))
            moves = [(change, 0) for change in range(nearest, most + 1)]
        else:
            moves = sorted(square(most), key=lambda move: (SQUARES.distance(*move), move))
        options = [
            Option(Pull(*move).id, label, _spoken(state, move)) for move, label in reversed(labels.items())
        ]
        return options + [
            Option(Pull(*move).id, f"Move {catch.name} {_spoken(state, move)}", rare=True)
            for move in moves
            if move not in labels
        ]

    def suggest(self, state: OsrState) -> Pull:
        return Pull(*_inward(state, state.ships[self.ship], state.ships[self.catch]))


def tow(table: OsrTable, holder: OsrShip, catch: OsrShip) -> None:
    """The catch has to steer round whatever it is dragged into."""
    state = table.state
    beam = next((weapon for weapon in holder.weapons if weapon.holding == catch.id), None)
    hands = all_at_station(holder, beam.station) if beam else []
    if not beam or not hands or not catch.visible_to(holder.side):
        return
    operator = next((person for person in hands if person.id == beam.operator), hands[0])
    pull = table.ask(Tow(holder.id, operator.id, catch.id))
    move = pull.east, pull.north
    if move == _STAY:
        table.tell(Rule.TRACTOR, "{ship} holds {target} where it is.", ship=holder, target=catch)
        return
    line = "{ship} drags {target} {where}."
    table.tell(Rule.TRACTOR, line, ship=holder, target=catch, where=_spoken(state, move))
    if state.mapless:
        distance = distance_between(state, holder, catch) + pull.east
        for one, other in (catch, holder), (holder, catch):
            arc = state.sighting(one, other, USUAL_SIGHTING).arc
            state.sightings[pair_of(one.id, other.id)] = Sighting(distance, arc)
    else:
        facing = catch.facing
        fly(table, catch, line_to(catch, *move))
        catch.facing, catch.last_path = facing, ""


def _strength(state: OsrState, holder: OsrShip) -> int:
    return state.settings.tractor_pull.of(holder.design.size)


def _inward(state: OsrState, holder: OsrShip, catch: OsrShip) -> Cell:
    """As far as it goes toward lying alongside."""
    squares = max(0, min(_strength(state, holder), distance_between(state, holder, catch) - 1))
    if state.mapless:
        return -squares, 0
    return toward(0, holder.x - catch.x, squares), toward(0, holder.y - catch.y, squares)


def _spoken(state: OsrState, move: Cell) -> str:
    ways = [("nearer", "farther off")] if state.mapless else [("west", "east"), ("south", "north")]
    return " and ".join(
        f"{counted(abs(squares), 'square')} {way[squares > 0]}"
        for squares, way in zip(move, ways, strict=False)
        if squares
    )
