"""What a side may know. This is the one place that hides things; views are built from what it returns."""

from msgspec.structs import replace

from starfray.engine.events import Event
from starfray.engine.questions import Option
from starfray.engine.ruleset import RuleSet
from starfray.engine.seats import Seating
from starfray.engine.snapshots import copy_of
from starfray.engine.state import NOBODY, AnyState, ShipT, StateT, Status, ship_of


def known(rules: RuleSet[StateT, ShipT], state: StateT, side: str | None) -> StateT:
    """A copy of the state with only what `side` may know; for None, what every side may.

    The seed and unrevealed answers are never in a state to begin with.
    """
    seen = copy_of(state)
    seen.agenda = []
    hidden = {ship.id for ship in state.ships if not state.shows(ship, side)}
    for ship in seen.ships:
        ship.leads = {}
        if ship.side != side and ship.id not in hidden:
            ship.entry = b""
            ship.seen_by = [each for each in ship.seen_by if each == side]
            if state.hide_numbers and not (side is None and ship.player):
                ship.veiled, ship.harm = True, {}
                for person in ship.crew:
                    person.hit_points = roughly(person.hit_points, person.max_hit_points)
                rules.veil(ship)
    if hidden:
        # A stand-in keeps the id taken. It borrows a known ship's game fields, so it gives nothing away.
        model = next((ship for ship in seen.ships if ship.id not in hidden), seen.ships[0])
        blank = {"name": "", "side": "", "crew": [], "effects": [], "harm": {}, "carrier": NOBODY}
        for id in hidden:
            seen.ships[id] = replace(model, id=id, post=str(id), status=Status.UNKNOWN, player=False, **blank)
        seen.sides = [each for each in seen.sides if any(ship.side == each for ship in seen.ships)]
        seen.objectives = [each for each in seen.objectives if hidden.isdisjoint(each.ships)]
        seen.sightings = {
            pair: each
            for pair, each in seen.sightings.items()
            if hidden.isdisjoint(map(int, pair.split(">")))
        }
    rules.conceal(seen, side)
    return seen


def seated_sides(state: AnyState, seating: Seating) -> set[str]:
    return {side for seat in seating.seats if not seat.referee and (side := seat.side(state))}


def roughly(value: int, most: int) -> int:
    """A gauge rounded up to the next quarter: all that an enemy can tell by looking."""
    if value <= 0 or most <= 0:
        return 0
    return max(1, -(-4 * value // most) * most // 4)


def known_event(seen: AnyState, event: Event, side: str | None) -> Event | None:
    """An event as a side may read it, or None. `seen` is what `known` gave for that side."""
    if event.audience is not None and side not in event.audience:
        return None
    if event.roll:
        # A roll's key counts steps and occurrences, hidden ones too. Only the referee needs it.
        event = replace(event, roll=replace(event.roll, key=""))
    # A line with no subject, such as the order of initiative, may hold anyone's numbers.
    veiled = event.ship == NOBODY or _is_veiled(seen, event.ship) or _is_veiled(seen, event.target)
    if not (seen.hide_numbers and veiled):
        return event
    roll = event.roll
    if roll and _is_veiled(seen, ship_of(roll.post) if roll.post else event.ship):
        roll = None
    elif roll:
        roll = replace(roll, against=())
    return replace(event, line="{text}", facts={"text": event.text(numbers=False)}, roll=roll)


def known_option(seen: AnyState, option: Option) -> Option:
    """An option without the odds and target number that would give an enemy's numbers away."""
    return replace(option, chance=None, against=(), odds=None) if _is_veiled(seen, option.target) else option


def _is_veiled(seen: AnyState, id: int) -> bool:
    if id == NOBODY or not seen.hide_numbers:
        return False
    return id >= len(seen.ships) or seen.ships[id].veiled or seen.ships[id].status is Status.UNKNOWN
