"""Places along one line: a distance track, or ships drawn up abreast."""


def toward(place: int, goal: int, most: int) -> int:
    """Where a move of at most `most` toward `goal` ends."""
    return place + max(-most, min(most, goal - place))


def away(place: int, threats: list[int], most: int) -> int:
    """Where a move of `most` ends that leaves the nearest threat farthest off."""

    def clearance(end: int) -> int:
        return min((abs(end - threat) for threat in threats), default=0)

    return max((place + most, place - most), key=clearance)


def abreast(index: int) -> int:
    """The offset of a formation's nth ship from its leader: 0, 1, -1, 2, -2 and so on."""
    return (index + 1) // 2 if index % 2 else -(index // 2)
