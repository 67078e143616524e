"""What is already doomed runs its course before the outcome, and the crew get the rounds that are left."""

from collections.abc import Sequence

from msgspec import Struct

from starfray.engine.crew import able_crew
from starfray.engine.losses import craft_aboard, leave
from starfray.engine.questions import Option, Pick
from starfray.engine.reference import Common
from starfray.engine.state import AnyShip, AnyState, Status, Step
from starfray.engine.table import AnyTable

MOST_ROUNDS = 100
"""The outcome waits no longer than this for anything."""
STAY, ABANDON = "stay", "abandon"


class Peril(Struct, frozen=True):
    """Something that will harm a ship though nobody fires another shot."""

    ship: AnyShip
    line: str
    """Tells players what it is, of the ship as `{ship}`."""
    steps: Sequence[Step]
    """One round of it. For a ship that is out of the fight, none may be that `ship`'s own step."""
    always: bool = False
    """The steps run in every round. Otherwise the game's phases see to it while the ship is fighting."""


def steps_due(state: AnyState, perils: Sequence[Peril]) -> list[Step]:
    due = (each for each in perils if each.always or state.ceasefire or not each.ship.active)
    return list(dict.fromkeys(step for each in due for step in each.steps))


class FaceDoom(Pick[AnyState], frozen=True):
    doom: str
    pressing: bool
    """There is nothing more to be gained by staying."""
    remedy: Option | None = None

    rule = Common.PERIL

    def prompt(self, state: AnyState) -> str:
        return f"{self.doom}. What do you do?"

    def options(self, state: AnyState) -> list[Option]:
        return [
            *([self.remedy] if self.remedy else []),
            Option(STAY, "Stay aboard"),
            Option(ABANDON, "Abandon ship", "everyone gets clear, and the ship is left to its fate"),
        ]

    def suggest(self, state: AnyState) -> str:
        return ABANDON if self.pressing else self.remedy.id if self.remedy else STAY


def face_doom(
    table: AnyTable, ship: AnyShip, doom: str, *, pressing: bool, remedy: Option | None = None
) -> str:
    """Ask a doomed ship's crew what they do this round, and see to it if they abandon ship."""
    crew = able_crew(ship)
    if not crew or (ship.abandoned and not ship.active):
        return STAY
    asked = max(crew, key=lambda person: person.named)
    choice: str = table.ask(FaceDoom(ship.id, asked.id, doom, pressing, remedy))
    if choice == ABANDON:
        for craft in craft_aboard(table.state, ship):
            craft.fleeing = True
            craft.hidden, craft.seen_by = ship.hidden, list(ship.seen_by)
            leave(table.state, craft, Status.ESCAPED)
        if ship.active:
            leave(table.state, ship, Status.DISABLED)
        ship.abandoned = True
        table.tell(Common.PERIL, "The crew of {ship} abandon ship, and get clear.", ship=ship)
    return choice
