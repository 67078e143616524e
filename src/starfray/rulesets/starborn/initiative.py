"""The start of a round: fires burn, lookouts search, and every ship rolls for initiative."""

from itertools import groupby, pairwise

from starfray.engine.modifiers import total
from starfray.engine.state import Step
from starfray.engine.table import D20
from starfray.rulesets.starborn.fittings import gravity, maneuverability
from starfray.rulesets.starborn.rule_ids import Rule
from starfray.rulesets.starborn.spotting import keep_watch
from starfray.rulesets.starborn.state import StarbornShip, StarbornState, StarbornTable
from starfray.rulesets.starborn.stations import helmsman

_INITIATIVE = Step("initiative")
_NO_HELMSMAN = -1_000
_TIE_BREAKS = ("the better MB", "the better helmsman", "the greater speed")


def plan_initiative(state: StarbornState) -> list[Step]:
    return [*(Step("burn", ship.id) for ship in state.ships if ship.fires and ship.active), _INITIATIVE]


def initiative(table: StarbornTable, step: Step) -> None:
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
        roll = table.roll(
            state.settings.initiative_die, Rule.INITIATIVE, ship, bonus + gravity(ship), routine=True
        )
        table.tell(Rule.INITIATIVE, "{ship} has initiative {total}.", roll, total=roll.total)
        ship.rank = (roll.total, total(bonus), helm.acrobatics if helm else _NO_HELMSMAN, ship.speed)
    _break_ties(table, ships)
    if table.listening:
        _tell_ties(table, in_order(ships))


def in_order(ships: list[StarbornShip]) -> list[StarbornShip]:
    return sorted(ships, key=lambda ship: ship.rank, reverse=True)


def _break_ties(table: StarbornTable, ships: list[StarbornShip]) -> None:
    for tied in [list(group) for _, group in groupby(in_order(ships), key=lambda ship: ship.rank)]:
        if len(tied) > 1:
            hider = next((ship for ship in tied if ship.hidden), None)
            for ship in tied:
                roll = table.roll(D20, Rule.INITIATIVE, ship, target=hider, routine=True)
                table.tell(Rule.INITIATIVE, "{ship} rolls {total} to break the tie.", roll, total=roll.total)
                ship.rank += (roll.total,)
            _break_ties(table, tied)


def _tell_ties(table: StarbornTable, ships: list[StarbornShip]) -> None:
    for first, second in pairwise(ships):
        differs = [ours != theirs for ours, theirs in zip(first.rank, second.rank, strict=False)].index(True)
        if 1 <= differs <= len(_TIE_BREAKS):
            line = "{ship} wins the tie with {target}[, having {why}]."
            table.tell(Rule.INITIATIVE, line, ship=first, target=second, why=_TIE_BREAKS[differs - 1])
