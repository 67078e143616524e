"""What is in each cell, so that a look round one place costs the same however full the map is."""

from collections.abc import Iterable
from typing import Generic, Protocol, TypeVar

from starfray.geometry.grids import Cell


class Placed(Protocol):
    x: int
    y: int


PlacedT = TypeVar("PlacedT", bound=Placed)


class Occupancy(Generic[PlacedT]):
    """It stays true for as long as things are moved only by `move`."""

    def __init__(self, things: Iterable[PlacedT]) -> None:
        self._cells: dict[Cell, list[PlacedT]] = {}
        for thing in things:
            self._cells.setdefault((thing.x, thing.y), []).append(thing)

    def move(self, thing: PlacedT, x: int, y: int) -> None:
        cells = self._cells
        if staying := [other for other in cells.pop((thing.x, thing.y), ()) if other is not thing]:
            cells[thing.x, thing.y] = staying
        thing.x, thing.y = x, y
        cells.setdefault((x, y), []).append(thing)

    def around(self, x: int, y: int, offsets: Iterable[Cell]) -> list[PlacedT]:
        """Whatever is at these offsets from a cell, in no particular order."""
        held = self._cells.get
        return [thing for east, north in offsets for thing in held((x + east, y + north), ())]
