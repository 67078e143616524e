"""One open draft. Every change goes through here, to be kept, checked and shown."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import deepcopy

from starfray.engine.registry import rule_set
from starfray.errors import InputError
from starfray.formats.documents import Document
from starfray.formats.preparing.drafts import Drafts
from starfray.formats.preparing.encounters import Data, Encounter
from starfray.formats.preparing.game_forms import SHIPS, SIDES
from starfray.formats.preparing.placing import Placing
from starfray.web.hall import Hall
from starfray.web.shipyard.yard import Yard
from starfray.web.widgets import reported

_MOST_UNDONE = 100


class Bench:
    def __init__(self, hall: Hall, id: str) -> None:
        self._drafts, self._id = Drafts(hall.folder), id
        self.encounter = self._drafts.get(id)
        self.yard = Yard(hall, rule_set(self.encounter.data["rules"]))
        self.checked = self.encounter.check(self.yard.shelf)
        self.selected: int | None = 0 if self.encounter.ships else None
        self.history: list[tuple[Data, list[str], int | None]] = []
        self.on_select: Callable[[], object] = lambda: None
        self._watchers: list[Callable[[], object]] = []

    @property
    def placing(self) -> Placing:
        return Placing(self.encounter, self.checked.layout, self.yard.shelf)

    @property
    def names(self) -> dict[str, list[str]]:
        checked = self.checked
        groups = (each["name"] for each in self.encounter.ships if isinstance(each.get("name"), str))
        ships = dict.fromkeys([*groups, *(ship.name for ship in checked.layout.ships)])
        known = self.yard.names(list(checked.designs.values()), checked.settings)
        return known | {SIDES: self.encounter.sides, SHIPS: list(ships)}

    def document(self) -> Document:
        if self.checked.faults:
            raise InputError(f"The encounter isn't ready: {next(iter(self.checked.faults.values()))}")
        return self.checked.document

    def watch(self, callback: Callable[[], object]) -> None:
        """Calls back now, and after each change or new selection."""
        self._watchers.append(callback)
        callback()

    @contextmanager
    def editing(self) -> Iterator[Encounter]:
        encounter = self.encounter
        before = (deepcopy(encounter.data), list(encounter.camps), self.selected)
        yield encounter
        if (encounter.data, encounter.camps) != before[:2]:
            self.history = [*self.history, before][-_MOST_UNDONE:]
        self.refresh()

    def undo(self) -> None:
        if self.history:
            self.encounter.data, self.encounter.camps, self.selected = self.history.pop()
            self.refresh()

    def select(self, entry: int) -> None:
        self.selected = entry
        self._tell()
        self.on_select()

    def save(self) -> str:
        name = self.encounter.save(self.yard.shelf)
        self.refresh()
        return name

    def refresh(self) -> None:
        if self.selected is not None and self.selected >= len(self.encounter.ships):
            self.selected = None
        with reported():
            self.checked = self.encounter.check(self.yard.shelf)
            self._drafts.keep(self._id, self.encounter)
        self._tell()

    def _tell(self) -> None:
        for callback in self._watchers:
            callback()
