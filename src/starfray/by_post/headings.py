"""The lines that give a thread its shape: whose form begins, who speaks, and what a line is about."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from starfray.by_post.rehearsal import Topic
from starfray.engine.reference import RuleEntry
from starfray.engine.seats import Seat
from starfray.engine.state import AnyState, ship_of
from starfray.orders.words import Words, longest_within, respelled, without, words_of

_AMENDING = frozenset(
    words_of("edit edited correction corrected actually update updated new revised change oops sorry my")
)
_HEADER = _AMENDING | set(words_of("orders order from for of round turn r here are"))
_DATES = words_of(
    "january february march april may june july august september october november december"
    " monday tuesday wednesday thursday friday saturday sunday"
)
_BYLINE = {
    *words_of("posted post by from today yesterday at on am pm ago hours minutes days st nd rd th"),
    *words_of(":game_die: 🎲"),  # As a dice bot addresses whoever rolled.
    *_DATES,
    *(word[:3] for word in _DATES),
}
_LONGEST_HEAD = 40


class Header(Struct, frozen=True):
    seat: str | None
    round: int | None
    stranger: bool = False
    """It names someone who isn't a player."""


class Subject(Struct, frozen=True):
    """What a line's label names."""

    key: str
    title: str
    topics: Sequence[Topic] = ()


class Roster:
    """The players, by their own names and by those of the characters and ships that only they hold."""

    def __init__(self, players: Sequence[Seat], state: AnyState) -> None:
        held = {
            (name, seat.id)
            for seat in players
            for post in seat.posts
            if ship_of(post) < len(state.ships)
            for ship in [state.ships[ship_of(post)]]
            for each in (ship, *(p for p in ship.crew if p.named and post in (p.post, ship.post)))
            if (name := words_of(each.name))
        }
        holders = Counter(name for name, _ in held)
        self._seats = {name: seat for name, seat in held if holders[name] == 1}
        self._seats |= {words_of(seat.name): seat.id for seat in players if words_of(seat.name)}
        self._words = frozenset(word for name in self._seats for word in name)
        # People go by a first name or a surname, where nobody and nothing else shares it.
        shared = Counter(word for name in self._seats for word in set(name))
        taken = {word for ship in state.ships for word in words_of(ship.name)} | _HEADER | _BYLINE
        self._short: dict[Words, str] = {
            (word,): seat
            for name, seat in self._seats.items()
            for word in name
            if shared[word] == 1 and word not in taken and len(word) > 2 and word.isalpha()
        }

    def called(self, words: Words) -> str | None:
        """The player whose name this is, whole or in part."""
        return self._seats.get(words) or self._short.get(words)

    def named_in(self, words: Words) -> tuple[str | None, Words]:
        """The player whom the words name, and the words that are left."""
        name = longest_within(words, self._seats) or (words[:1] if words[:1] in self._short else ())
        return self.called(name), without(name, words)

    def header(self, words: Words) -> Header | None:
        """`Orders from Ila for round 3`, `Ila's orders`, and the like."""
        if len(words) > _LONGEST_HEAD or not any(word.startswith(("ord", "odr", "ored")) for word in words):
            return None
        seat, rest = self.named_in(words)
        rest = tuple(respelled(word, _HEADER) for word in rest)
        if {"orders", "order"}.isdisjoint(rest):
            return None
        numbered = [
            i for i in range(1, len(rest)) if rest[i].isdecimal() and rest[i - 1] in ("round", "turn", "r")
        ]
        round = int(rest[numbered[-1]][:9]) if numbered else None
        odd = tuple(word for i, word in enumerate(rest) if word not in _HEADER and i not in numbered)
        if not odd:
            return Header(seat, round)
        if rest[0] not in ("orders", "order") or not (numbered or rest[1] == "from"):
            return None
        if seat is None:
            spelled = {respelled(word, self._words) for word in odd}
            seats = {seat for name, seat in self._seats.items() if spelled <= set(name)}
            seat = seats.pop() if len(seats) == 1 else None
        return Header(seat, round, stranger=seat is None)

    def speaker(self, words: Words) -> str | None:
        """The player whose post begins here: their name alone, or with a date."""
        seat, rest = self.named_in(words) if len(words) <= _LONGEST_HEAD else (None, ())
        dated = all(word in _BYLINE or word.isdecimal() for word in rest)
        return seat if dated else None


def plain(head: Words) -> Words:
    """A label without the words that say it is a correction."""
    return tuple(word for word in head if word not in _AMENDING)


def subject_of(head: Words, topics: Sequence[Topic]) -> Subject | None:
    """`Attack`, or `Gunnery (Oru)` for one of several people."""
    if not head or len(head) > _LONGEST_HEAD:
        return None
    names = {name for topic in topics for name in topic.names}
    known = _AMENDING.union(("order", "orders"), *names, *(words_of(topic.who) for topic in topics))
    if not all(respelled(word, known) in known for word in head):
        return None
    head = tuple(respelled(word, known) for word in head)
    whole = [(t, name) for t in topics if (name := longest_within(without(words_of(t.who), head), t.names))]
    for topic, name in sorted(whole, key=lambda pair: (-len(pair[1]), pair[1] != words_of(pair[0].title))):
        alike = [each for each in topics if each.key == topic.key]
        rest = without(name, head)
        if not (some := set(plain(rest)) - {"order", "orders"}):
            return Subject(topic.key, topic.title, alike)
        fitting = [each for each in alike if words_of(each.who) == rest]
        fitting = fitting or [each for each in alike if some <= set(words_of(each.who))]
        if len(fitting) == len(alike):
            return Subject(topic.key, topic.title, alike)
        if len(fitting) == 1:
            return Subject(f"{topic.key}@{fitting[0].post}", f"{topic.title} ({fitting[0].who})", fitting)
    return None


def unforeseen(head: Words, reference: Mapping[str, RuleEntry]) -> Subject | None:
    """A rule's title stands for any question that cites it, such as a reaction that no rehearsal met."""
    entry = next((each for each in reference.values() if words_of(each.title) == plain(head)), None)
    return Subject(entry.id, entry.title) if entry else None
