"""How ships of each size may turn, and where that can take them."""

from functools import lru_cache

from starfray.geometry.grids import SQUARES
from starfray.geometry.paths import legs, turning
from starfray.geometry.reach import Pose, shortest_paths
from starfray.rulesets.osr.models.tables import Agility

_RIGHT_ANGLE = 2


NIMBLE = Agility.NIMBLE


@lru_cache(maxsize=32_768)
def cost_of(path: str, sharp: int) -> int:
    """The movement that a legal path spends, which is the ship's speed. `sharp` is a sharp turn's cost."""
    return sum(length if letter in "FB" else sharp * (length > _RIGHT_ANGLE) for letter, length in legs(path))


@lru_cache(maxsize=4_096)
def turning_fault(agility: Agility, path: str) -> str:
    """Why a ship this agile can't fly a forward path, or the empty string."""
    runs = legs(path)
    turns = [index for index, (letter, _) in enumerate(runs) if letter in "LR"]
    if any(index + 1 in turns for index in turns):
        return "a ship changes facing only once in a square"
    sharpest = max((runs[index][1] for index in turns), default=0)
    if agility is Agility.NIMBLE:
        return "no turn is more than 180 degrees" if sharpest > 2 * _RIGHT_ANGLE else ""
    if agility is Agility.PONDEROUS:
        legal = not turns or (turns == [1] and len(runs) == 2 and sharpest == 1)
        return "" if legal else "a ship this large moves straight, then turns 45 degrees at most"
    if sharpest > _RIGHT_ANGLE:
        return "a ship this large turns 90 degrees at most"
    for index in turns:
        squares_before = runs[index - 1][1] - (index - 2 in turns) if index else 0
        if not squares_before or index == len(runs) - 1:
            return "each turn of a ship this large needs its own square before it and after it"
    return ""


# The pieces that a path may repeat, and those that it may end with. The later and gentler are preferred.
_TURNS = [turning(steps) for steps in (4, -3, 3, -2, 2, -1, 1, 0)]
_PIECES = {
    Agility.NIMBLE: ([f"{turn}F" for turn in _TURNS], _TURNS),
    Agility.STEADY: ([*(f"F{turn}F" for turn in _TURNS[3:7]), "F"], [""]),
    Agility.PONDEROUS: (["F"], ["FL", "FR", ""]),
}


@lru_cache(maxsize=64)
def paths_from(agility: Agility, move: int, diagonal: bool, sharp: int) -> dict[Pose, dict[int, str]]:
    """For a ship facing north, or north-east: the simplest forward path to each pose at each speed."""
    repeats, endings = (
        tuple((piece, cost_of(piece, sharp)) for piece in pieces) for pieces in _PIECES[agility]
    )
    return shortest_paths(SQUARES, int(diagonal), repeats, endings, move)


def rotated(x: int, y: int, quarter_turns: int) -> tuple[int, int]:
    """An offset turned clockwise."""
    if quarter_turns & 2:
        x, y = -x, -y
    return (y, -x) if quarter_turns & 1 else (x, y)
