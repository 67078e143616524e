"""One veteran between battles: repairs by the game's own rules, healing, rearming and refitting."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any

from msgspec import Raw, json
from msgspec.structs import replace

from starfray.engine.adjustments import Setting, adjustables, value_at
from starfray.engine.edits import Adjust, CallFor, calls
from starfray.engine.muster import Muster
from starfray.engine.narration import NarratingTable
from starfray.engine.rounds import AFTERMATH, rounds_of
from starfray.engine.ruleset import Adjustable, Call
from starfray.engine.scenario import Design
from starfray.engine.snapshots import copy_of
from starfray.engine.state import AnyShip, AnyState, Outcome, Status
from starfray.errors import InputError, StarfrayError
from starfray.formats.campaigns import Campaign, Veteran
from starfray.formats.documents import Document
from starfray.formats.library import Library, find_design
from starfray.formats.logs import LogLine, log_line
from starfray.formats.reading import read
from starfray.hosting.views import ShipView, ship_views

_SIDE = "Roster"


class Dock:
    """The veteran is built afresh, as it would be for a battle, so only what lasts is there to work on.

    Each job changes this dock alone. `veteran()` gives the result, to put in the campaign.
    """

    def __init__(self, campaign: Campaign, veteran: Veteran, library: Library | None = None) -> None:
        self._rules, self._settings = campaign.rule_set, campaign.house_rules()
        self._veteran, self._library = veteran, library or Library()
        self._build(veteran.state(self._rules))

    @property
    def ship(self) -> AnyShip:
        ship: AnyShip = self._state.ships[0]
        return ship

    @property
    def seaworthy(self) -> bool:
        return self.ship.active

    def veteran(self) -> Veteran:
        return replace(self._veteran, ship=Raw(json.encode(self.ship)))

    def view(self) -> ShipView:
        return ship_views(self._rules, self._state)[0]

    def repairs(self) -> list[Call]:
        return calls(self._rules, self._state, self.ship)

    def repair(self, job: str, seed: int | None = None) -> list[LogLine]:
        """Roll one of `repairs()`, and tell how it went."""
        table = self._table(secrets.randbits(63) if seed is None else seed)
        CallFor(self.ship.id, job).apply(self._rules, table, 1)
        table.events.clear()
        while self._state.agenda:
            rounds_of(self._rules).run_step(table, self._state.agenda[0])
        self._build(self.ship)
        return [log_line(event, AFTERMATH) for event in table.events]

    def heal(self) -> None:
        """The wounded recover, and the places of the dead are filled by nameless crew."""
        dead = {person.name for person in self.ship.crew if person.dead}
        crew = [each for each in self._veteran.keys.get("crew", ()) if each.get("name") not in dead]
        self.ship.crew = []
        self.set_crew(crew)

    def set_crew(self, crew: Sequence[Mapping[str, Any]]) -> None:
        """The crew as a scenario would list it. Those who stay keep their wounds."""
        keys = {key: value for key, value in self._veteran.keys.items() if key != "crew"}
        self._build(self.ship, keys | ({"crew": list(crew)} if crew else {}))

    def rearm(self) -> None:
        self._rules.rearm(self.ship)

    def refit(self, design: Design) -> None:
        """Give it another design. The rule set decides how much of its damage carries over."""
        self._build(self.ship, design=design)

    def adjustables(self) -> list[Adjustable]:
        """The values that last: those that a rebuilt ship would still have after being changed."""
        offered = adjustables(self._rules, self._state, self.ship)
        return [each for each in offered if each.path != "status" and self._lasts(each)]

    def adjust(self, values: dict[str, Setting]) -> None:
        Adjust(self.ship.id, values).apply(self._rules, self._table(0), 1)
        self._build(self.ship)

    def would_change(self, job: Callable[["Dock"], object]) -> bool:
        trial = copy(self)
        trial._state = copy_of(self._state)
        try:
            job(trial)
        except StarfrayError:
            return False
        return trial.veteran() != self.veteran()

    def _lasts(self, adjustable: Adjustable) -> bool:
        current = value_at(self.ship, adjustable.path)
        others = adjustable.choices if isinstance(current, str) else (adjustable.most, adjustable.most - 1)
        other = (
            not current if isinstance(current, bool) else next((v for v in others if v != current), current)
        )
        return self.would_change(lambda dock: dock.adjust({adjustable.path: other}))

    def _craft_design(self, name: str) -> Design:
        return find_design(
            self._veteran.craft_designs(self._rules) | self._library.designs(self._rules), name
        )

    def _table(self, seed: int) -> NarratingTable[Any]:
        return NarratingTable(self._state, seed, {}, self._rules.reference)

    def _build(self, old: AnyShip, keys: dict[str, Any] | None = None, design: Design | None = None) -> None:
        rules, name = self._rules, self._veteran.name
        keys = self._veteran.keys if keys is None else keys
        design = design or old.design
        document = Document(name, keys | {"name": name, "design": design.name, "side": _SIDE, "player": True})
        with document.blamed():
            entry = read(document.data, rules.entry_type)
        state: AnyState = rules.state_type(settings=self._settings, round=1, phase=AFTERMATH)
        state.outcome = Outcome(_SIDE, "")
        try:
            ship = Muster(rules, state, self._craft_design).add_veteran(entry, old, design)
        except ValueError as error:
            raise InputError(f"{name}: {error}.") from None
        if rules.faults(state):
            ship.status = Status.DISABLED
        self._state, self._veteran = state, replace(self._veteran, keys=keys)
