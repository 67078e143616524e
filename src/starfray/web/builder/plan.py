"""The builder's map, which the table's own scripts draw."""

from typing import Annotated, Any

from msgspec import Meta, Struct, ValidationError, convert, json
from nicegui import ui
from nicegui.events import GenericEventArguments

from starfray.builder.fields import label_of
from starfray.builder.placing import cell_of
from starfray.engine.pictures import Scene
from starfray.engine.values import MAX_SHIPS, Coordinate, Name
from starfray.hosting.views import NOBODY
from starfray.web.builder.open_draft import OpenDraft
from starfray.web.table.surface import art

Cell = tuple[Coordinate, Coordinate]


class PlannedShip(Struct, frozen=True):
    id: int
    name: str
    side: str
    note: str


class PlannedObstacle(Struct, frozen=True):
    at: tuple[int, int]
    kind: str


class PlanView(Struct, frozen=True, kw_only=True):
    """What the map is sent, as JSON text in its `plan`."""

    scene: Scene
    sides: list[str]
    ships: list[PlannedShip]
    selected: int
    obstacles: list[PlannedObstacle]
    brushes: list[tuple[str, str]]
    """Each kind of obstacle, with its label."""
    draggable: bool
    can_turn: bool
    placed: bool


class _Gesture(Struct, tag_field="gesture", tag=str.lower):
    pass


class Select(_Gesture):
    ship: int


class Move(_Gesture):
    ship: int
    cell: Cell


class Face(_Gesture):
    facing: int


class Turn(_Gesture):
    steps: int


class Paint(_Gesture):
    cells: Annotated[list[Cell], Meta(max_length=MAX_SHIPS)]
    kind: Name | None


class Shift(_Gesture):
    start: Cell
    cell: Cell


class Clear(_Gesture):
    pass


Gesture = Select | Move | Face | Turn | Paint | Shift | Clear


class Plan(ui.element, component="starfray_plan.js", esm={"starfray-builder": "js"}):
    def __init__(self, open_draft: OpenDraft) -> None:
        super().__init__()
        self._open_draft = open_draft
        self._touched = NOBODY
        """The ship that was last picked on the map, which may be any of its group."""
        self.props["art"] = art()
        self.on("gesture", self._receive)
        open_draft.watch(self._show)

    def _show(self) -> None:
        open_draft = self._open_draft
        layout, draft, placing = open_draft.checked.layout, open_draft.draft, open_draft.placing
        group = [ship.id for ship in layout.ships if ship.entry == open_draft.selected]
        plan = PlanView(
            scene=layout.scene,
            sides=draft.sides,
            ships=[
                PlannedShip(ship.id, ship.name, ship.side, _note(draft.ships[ship.entry]))
                for ship in layout.ships
            ],
            selected=self._touched if self._touched in group else next(iter(group), NOBODY),
            obstacles=[
                PlannedObstacle(cell, each.get("kind", ""))
                for each in draft.data.get("obstacles", ())
                if (cell := cell_of(each))
            ],
            brushes=[(kind, label_of(kind)) for kind in open_draft.rules.obstacle_kinds],
            draggable=placing.can_move,
            can_turn=placing.can_turn,
            placed=any("at" in entry for entry in draft.ships),
        )
        self.props["plan"] = json.encode(plan).decode()

    def _receive(self, event: GenericEventArguments) -> None:
        try:
            gesture: Gesture = convert(event.args, Gesture)
        except ValidationError:
            ui.notify("That is off the edge of the map.", type="negative", position="top")
            return
        open_draft, placing = self._open_draft, self._open_draft.placing
        if isinstance(gesture, Select | Move):
            self._touched = gesture.ship
            for ship in open_draft.checked.layout.ships:
                if ship.id == gesture.ship:
                    open_draft.select(ship.entry)
        if isinstance(gesture, Select):
            return
        with open_draft.editing():
            match gesture:
                case Move():
                    placing.move(gesture.ship, gesture.cell)
                case Face() if open_draft.selected is not None:
                    placing.face(open_draft.selected, gesture.facing)
                case Turn() if open_draft.selected is not None:
                    placing.turn(open_draft.selected, gesture.steps)
                case Paint():
                    placing.paint(gesture.cells, gesture.kind)
                case Shift():
                    placing.shift_obstacle(gesture.start, gesture.cell)
                case Clear():
                    placing.clear()


def _note(entry: dict[str, Any]) -> str:
    late = str(entry.get("arrives", 1)) != "1"
    return f"in round {entry['arrives']}" if late else "hidden" if entry.get("hidden") else ""
