"""The start of a round: fires burn, lookouts search, and every ship rolls for initiative."""

from itertools import groupby, pairwise

from starfray.engine import D20, Step, modifiers_to, step, total
from starfray.rulesets.starborn.models.rule_ids import Rule
from starfray.rulesets.starborn.models.state import StarbornShip, StarbornState, StarbornTable
from starfray.rulesets.starborn.models.tables import Stat
from starfray.rulesets.starborn.rules.fires import Burn
from starfray.rulesets.starborn.rules.ship_stats import gravity, keep_to_top_speed, maneuverability
from starfray.rulesets.starborn.rules.spotting import keep_watch
from starfray.rulesets.starborn.rules.stations import helmsman
from starfray.text import listed

_NO_HELMSMAN = -1_000
_TIE_BREAKS = ("the better MB", "the better helmsman", "the greater speed", "the better reroll")
_MOST_NAMED = 8


def plan_initiative(state: StarbornState) -> list[Step]:
    return [*(Burn(ship) for ship in state.ships if ship.fires and ship.active), Initiative()]


@step("initiative")
def Initiative(table: StarbornTable) -> None:
    """Spotting has no step or phase of its own, which would show that there is something to spot."""
    state = table.state
    ships = state.in_fight()
    if hiders := [ship for ship in ships if ship.hidden]:
        for ship in ships:
            keep_watch(table, ship, hiders)
    if state.boardings:
        ships = [ship for ship in ships if not state.boarding_of(ship)]
    for ship in ships:
        bonus, helm = maneuverability(state, ship), helmsman(ship)
        die, modifiers = state.settings.initiative_die, bonus + gravity(state, ship)
        if ship.effects or state.homebrew:
            modifiers += modifiers_to(state, ship, Stat.INITIATIVE, helm)
            keep_to_top_speed(state, ship)
        roll = table.roll(die, Rule.INITIATIVE, ship, modifiers, quiet=not ship.is_attended)
        if ship.is_attended:
            table.tell(Rule.INITIATIVE, "{ship} rolls {total} for initiative.", roll, total=roll.total)
        ship.rank = (roll.total, total(bonus), helm.acrobatics if helm else _NO_HELMSMAN, ship.speed)
    _break_ties(table, ships)
    if table.listening:
        _tell_order(table, [ship for ship in in_order(ships) if not ship.hidden])


def in_order(ships: list[StarbornShip]) -> list[StarbornShip]:
    return sorted(ships, key=lambda ship: ship.rank, reverse=True)


def _break_ties(table: StarbornTable, ships: list[StarbornShip]) -> None:
    for tied in [list(group) for _, group in groupby(in_order(ships), key=lambda ship: ship.rank)]:
        if len(tied) > 1:
            # A reroll in the open would give away a hidden ship.
            secret = any(ship.hidden for ship in tied)
            for ship in tied:
                quiet = secret or not ship.is_attended
                roll = table.roll(D20, Rule.INITIATIVE, ship, quiet=quiet)
                if not quiet:
                    line = "{ship} rolls {total} to break a tie."
                    table.tell(Rule.INITIATIVE, line, roll, total=roll.total)
                ship.rank += (roll.total,)
            _break_ties(table, tied)


def _tell_order(table: StarbornTable, ships: list[StarbornShip]) -> None:
    if len(ships) < 2:
        return
    named = ships[:_MOST_NAMED]
    names = listed((ship.name for ship in ships), _MOST_NAMED)
    totals = ", ".join(str(ship.rank[0]) for ship in named)
    table.tell(Rule.INITIATIVE, "The order is {names}[ ({totals})].", names=names, totals=totals)
    for first, second in pairwise(named):
        alike = [ours == theirs for ours, theirs in zip(first.rank, second.rank, strict=False)].index(False)
        if alike:
            why = _TIE_BREAKS[min(alike, len(_TIE_BREAKS)) - 1]
            line = "{ship} wins the tie with {target}[, having {why}]."
            table.tell(Rule.INITIATIVE, line, ship=first, target=second, why=why)
