"""The order of the sides within each phase."""

from starfray.engine import Modifier, able_crew, modifiers_to, step
from starfray.rulesets.kloane.models.rule_ids import Rule
from starfray.rulesets.kloane.models.state import KloaneShip, KloaneState, KloaneTable, Stat
from starfray.rulesets.kloane.rules.contacts import MOST_CONTACTS, pick_contacts

_MOST_ROLLS = 5


def _precedence(ship: KloaneShip) -> tuple[bool, bool]:
    """Which ship rolls for its side: one that all can see, and if possible one with a person to roll."""
    return not ship.hidden, ship.is_attended


def _edge(state: KloaneState, flagship: KloaneShip) -> list[Modifier]:
    """A side's modifiers, each name once. The roll is open, so a hidden ship's would give it away."""
    found: dict[str, Modifier] = {}
    for ship in state.ships:
        if (ship.effects or state.homebrew) and ship.active and ship.side == flagship.side:
            for person in (None, *able_crew(ship)) if ship is flagship or not ship.hidden else ():
                found |= {each[0]: each for each in modifiers_to(state, ship, Stat.INITIATIVE, person)}
    return list(found.values())


@step("initiative")
def RollInitiative(table: KloaneTable) -> None:
    state = table.state
    if len(state.ships) > MOST_CONTACTS:
        pick_contacts(state)
    flagships: dict[str, KloaneShip] = {}
    for ship in state.in_fight():
        if ship.side not in flagships or _precedence(ship) > _precedence(flagships[ship.side]):
            flagships[ship.side] = ship
    scores: dict[str, list[int]] = {side: [] for side in flagships}
    rolling = list(flagships) if len(flagships) > 1 else []
    for _ in range(_MOST_ROLLS):
        for side in rolling:
            flagship = flagships[side]
            roll = table.roll(
                state.settings.initiative_dice, Rule.INITIATIVE, flagship, _edge(state, flagship)
            )
            line = "{side}: {score} to break the tie." if scores[side] else "Initiative for {side}: {score}."
            table.tell(Rule.INITIATIVE, line, roll, side=side, score=roll.total)
            scores[side].append(roll.total)
        rolling = [side for side in rolling if list(scores.values()).count(scores[side]) > 1]
        if not rolling:
            break
    # Sides that the dice can't part take turns to lead.
    sides = list(scores) if state.round % 2 else list(reversed(scores))
    state.initiative = sorted(sides, key=scores.__getitem__, reverse=True)


def in_order(state: KloaneState) -> list[KloaneShip]:
    """The ships that may act this round, side by side in the order of initiative."""
    by_side: dict[str, list[KloaneShip]] = {side: [] for side in state.initiative}
    for ship in state.ships:
        if ship.active and ship.ready_in <= state.round:
            by_side.setdefault(ship.side, []).append(ship)
    return [ship for ships in by_side.values() for ship in ships]
