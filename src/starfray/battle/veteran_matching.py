"""Telling who is who, and which craft is which, when a veteran is built again."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from typing import Any, TypeVar

from starfray.engine.state import AnyShip, Person, Status
from starfray.text import fold

T = TypeVar("T", Person, AnyShip)
_NUMBER = re.compile(r" \d+$")
_ALIKE = 0.75


def former_selves(ship: AnyShip, veteran: AnyShip) -> dict[int, Any]:
    """By the id of each of a ship's crew, who they were aboard `veteran`.

    A new name is taken for a corrected one if it resembles one that has gone, or else if a living person's
    has gone from that station.
    """
    pairs: dict[int, Person] = {}

    def title(person: Person, aboard: AnyShip) -> Hashable:
        return fold(person.name) if person.named else (_stem(person.name, aboard),)

    _pair(pairs, ship.crew, veteran.crew, lambda new: title(new, ship), lambda old: title(old, veteran))
    paired = {person.id for person in pairs.values()}
    gone = [person for person in veteran.crew if person.named and person.id not in paired]
    come = [person for person in ship.crew if person.named and person.id not in pairs]
    for new in come:
        if old := next((each for each in gone if _alike(each.name, new.name)), None):
            pairs[new.id] = old
            gone.remove(old)
    _pair(pairs, come, [person for person in gone if not person.dead], lambda person: person.station)
    return pairs


def former_craft(ships: Sequence[AnyShip], veterans: Sequence[AnyShip]) -> dict[int, AnyShip]:
    """By the id of each of a carrier's craft, the one that it was. Each list has its carrier first.

    Numbers change from battle to battle, so craft go by the rest of their names, in order. One with a new
    name is the one that its characters flew, or else takes the place of one that survived.
    """
    (carrier, *craft), (veteran, *before) = ships, veterans
    surplus = Counter(_stem(each.name, veteran) for each in before)
    surplus.subtract(_stem(each.name, carrier) for each in craft)
    # Where there are fewer of a kind, it is survivors that make way, so that a loss stays one.
    spare = set()
    for each in reversed(before):
        if surplus[stem := _stem(each.name, veteran)] > 0 and not is_lost(each, veteran):
            surplus[stem] -= 1
            spare.add(each.id)
    pairs: dict[int, AnyShip] = {}
    kept = [each for each in before if each.id not in spare]
    _pair(pairs, craft, kept, lambda new: _stem(new.name, carrier), lambda old: _stem(old.name, veteran))
    _pair(pairs, craft, [each for each in before if _leader(each)], _leader)
    survivors = [each for each in before if not is_lost(each, veteran)]
    _pair(pairs, craft, survivors, lambda each: fold(each.design.name))
    return pairs


def is_lost(craft: AnyShip, carrier: AnyShip) -> bool:
    taken_alone = craft.status is Status.CAPTURED and carrier.status is not Status.CAPTURED
    return taken_alone or craft.status in (Status.DESTROYED, Status.REMOVED)


def _pair(
    pairs: dict[int, T],
    new: Sequence[T],
    old: Sequence[T],
    key: Callable[[T], Hashable],
    old_key: Callable[[T], Hashable] | None = None,
) -> None:
    """Of those not yet paired, pair in order those with the same key."""
    paired = {each.id for each in pairs.values()}
    waiting: defaultdict[Hashable, deque[T]] = defaultdict(deque)
    for each in old:
        if each.id not in paired:
            waiting[(old_key or key)(each)].append(each)
    for each in new:
        if each.id not in pairs and (queue := waiting[key(each)]):
            pairs[each.id] = queue.popleft()


def _stem(name: str, owner: AnyShip) -> str:
    """`Vigil Wing 3` is one of Vigil's `wing`, whatever Vigil is called today."""
    return fold(_NUMBER.sub("", name).removeprefix(owner.name))


def _leader(craft: AnyShip) -> str:
    return next((fold(person.name) for person in craft.crew if person.named), "")


def _alike(one: str, other: str) -> bool:
    shorter, longer = sorted((set(one.casefold().split()), set(other.casefold().split())), key=len)
    return shorter <= longer or SequenceMatcher(None, fold(one), fold(other)).ratio() >= _ALIKE
