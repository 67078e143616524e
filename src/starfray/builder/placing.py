"""What gestures on the map do to a draft. A game has places if its ships have `at`, and perhaps `facing`."""

from typing import Any

from starfray.builder.fields import Kind
from starfray.builder.game_forms import game_forms
from starfray.builder.scenario_draft import ScenarioDraft
from starfray.builder.starting_places import Layout
from starfray.engine.pictures import Token
from starfray.engine.registry import rule_set
from starfray.geometry.grids import GRIDS, Cell
from starfray.storage.user_files import UserFiles


class Placing:
    def __init__(self, draft: ScenarioDraft, layout: Layout, files: UserFiles) -> None:
        self._draft, self._layout, self._files = draft, layout, files
        form = game_forms(rule_set(draft.data["rules"])).entry
        self._at = form.child("at")
        self._grid = GRIDS.get(layout.scene.space) if form.child("facing") else None

    @property
    def can_move(self) -> bool:
        return self._at is not None

    @property
    def can_turn(self) -> bool:
        return self._grid is not None

    def move(self, ship: int, to: Cell) -> None:
        """Moves a ship's whole entry. The others stay as shown, where the dice would have let them drift."""
        moved = next((each.entry for each in self._layout.ships if each.id == ship), None)
        if moved is None or not self.can_move:
            return
        for index, entry in enumerate(self._draft.ships):
            leader = self._leader(index)
            if leader and (index == moved or ("at" not in entry and str(entry.get("arrives", 1)) == "1")):
                entry["at"] = self._place(leader.x, leader.y)
                if self._layout.tokens_of(index)[1:]:
                    self.turn(index, 0)
        # A group that has a place is drawn up in another formation than one that hasn't.
        self._layout = self._draft.check(self._files).layout
        token = next((each for each in self._layout.scene.tokens if each.ship == ship), None)
        if token and (leader := self._leader(moved)):
            x, y = leader.x + to[0] - token.x, leader.y + to[1] - token.y
            self._draft.ships[moved]["at"] = self._place(x, y)

    def face(self, entry: int, facing: int) -> None:
        if self._grid:
            self._draft.ships[entry]["facing"] = self._grid.points[facing % len(self._grid.points)].value

    def turn(self, entry: int, steps: int) -> None:
        if self._grid and (leader := self._leader(entry)):
            self.face(entry, round(leader.heading * len(self._grid.points) / 360) + steps)

    def clear(self) -> None:
        for entry in self._draft.ships:
            entry.pop("at", None)
            entry.pop("facing", None)

    def split(self, index: int) -> None:
        """One entry for each ship of a group. They keep their names, so objectives still find them."""
        entry = self._draft.ships[index]
        singles = []
        for n, token in enumerate(self._layout.tokens_of(index)):
            single = self._draft.twin_of(index) if n else dict(entry)
            single.pop("count", None)
            singles.append(single | ({"at": self._place(token.x, token.y)} if "at" in entry else {}))
        self._draft.ships[index : index + 1] = singles or [entry]

    def paint(self, cells: list[Cell], kind: str | None) -> None:
        """Puts an obstacle in each cell in place of any other, or with no `kind` empties them."""
        kept = [each for each in self._draft.data.get("obstacles", ()) if cell_of(each) not in cells]
        added = [{"at": list(cell), "kind": kind} for cell in dict.fromkeys(cells)] if kind else []
        self._draft.data["obstacles"] = kept + added

    def shift_obstacle(self, start: Cell, to: Cell) -> None:
        for obstacle in self._draft.data.get("obstacles", ()):
            if cell_of(obstacle) == start:
                obstacle["at"] = list(to)

    def _leader(self, entry: int) -> Token | None:
        return next(iter(self._layout.tokens_of(entry)), None)

    def _place(self, x: int, y: int) -> list[int] | int:
        return [x, y] if self._at and self._at.kind is Kind.PARTS else x


def cell_of(obstacle: Any) -> Cell | None:
    """None while it is half typed."""
    match obstacle:
        case {"at": [int(x), int(y)]}:
            return x, y
    return None
