"""Taking the lines of a thread into the players' orders, and saying what was done with each."""

from collections.abc import Iterable

from msgspec.structs import replace

from starfray.by_post.forum_dice import MOST_ROLLS, in_words, read_rolls
from starfray.by_post.players import players_of
from starfray.by_post.replies import DICE_LINE, NO_STANDING_ORDERS, Remark, Said
from starfray.by_post.understanding import Reader, reading
from starfray.engine.battle import Battle
from starfray.errors import InputError
from starfray.orders.words import words_of
from starfray.storage.correspondence import Correspondence, Order, Reply

MAX_ORDER_LINES = 400
MAX_FAULTS = 100


def fingerprint(said: Said) -> str:
    return " ".join((said.subject.key, "standing" if said.standing else "", *words_of(said.text)))


class Inbox:
    """A later line replaces an earlier one, so pasting the same thread twice changes nothing."""

    def __init__(self, battle: Battle, letters: Correspondence) -> None:
        self._battle, self._letters = battle, letters
        self._players = {seat.id: seat for seat in players_of(battle)}
        self._readers: dict[tuple[str, str], Reader] = {}
        self._problems: dict[object, list[Remark]] = {}
        self._remarks: dict[object, Remark] = {}
        self._unquoted: set[tuple[str, str, bool]] = set()
        self._dice_form: dict[str, int] = {}
        self._faults = 0

    @property
    def problems(self) -> list[Remark]:
        return [remark for remarks in self._problems.values() for remark in remarks]

    @property
    def remarks(self) -> list[Remark]:
        """One for each line that has any."""
        by_line: dict[int, Remark] = {}
        for remark in sorted(self._remarks.values(), key=lambda remark: remark.line):
            before = by_line.get(remark.line)
            by_line[remark.line] = replace(remark, why=f"{before.why} {remark.why}") if before else remark
        return list(by_line.values())

    def take(self, lines: Iterable[Said]) -> None:
        lines = list(lines)
        if len(lines) > MAX_ORDER_LINES:
            raise InputError(
                f"That has more than {MAX_ORDER_LINES:,} order lines for this round. Paste less of it."
            )
        filled = {(said.seat, said.form) for said in lines if fingerprint(said) not in self._reply(said).seen}
        for said in lines:
            reply, place = self._reply(said), (said.seat, said.subject.key, said.standing)
            new = fingerprint(said) not in reply.seen
            reply.seen += [fingerprint(said)] if new else []
            if not said.echo:
                self._unquoted.add(place)
                self._accept(said, reply)
            elif new and place in self._unquoted:
                self._problem(said, "This quoted line differs from their own reply, which stands.")
            elif new:
                name = self._players[said.seat].name
                self._remark(
                    ("quote", said.seat), said, f"{name}'s form was filled in inside a quote. It counts."
                )
                self._accept(said, reply)
            elif (said.seat, said.form) in filled and self._fills_a_gap(said, reply):
                self._accept(said, reply)

    def _fills_a_gap(self, said: Said, reply: Reply) -> bool:
        """The unchanged lines of a form that was filled in count too, where they override nothing."""
        taken = said.subject.key in reply.orders or said.subject.key.partition("@")[0] in reply.orders
        return not (said.standing or said.subject is DICE_LINE or taken)

    def _reply(self, said: Said) -> Reply:
        return self._letters.reply(self._battle.state.round, said.seat)

    def _accept(self, said: Said, reply: Reply) -> None:
        standing = self._letters.standing.setdefault(said.seat, {})
        reply.sent = True
        if said.presumed:
            name = self._players[said.seat].name
            self._remark(said.line.number, said, f"This follows {name}'s form, and was taken to be theirs.")
        if said.guessed and said.subject is not DICE_LINE:
            name = self._players[said.seat].name
            self._remark(said.line.number, said, f"This was taken for {name}'s {said.subject.title} line.")
        if said.subject is NO_STANDING_ORDERS:
            standing.clear()
        elif said.subject is DICE_LINE:
            self._take_dice(said, reply)
        else:
            self._take_order(said, standing if said.standing else reply.orders)

    def _take_dice(self, said: Said, reply: Reply) -> None:
        try:
            rolls = (
                []
                if words_of(said.text) == ("none",)
                else read_rolls(said.text, self._battle.rules.reference)
            )
        except InputError as error:
            self._problem(said, str(error))
            return
        self._problems.pop((said.seat, said.subject.key, said.standing), None)
        if self._dice_form.get(said.seat) == said.form or (said.guessed and said.seat in self._dice_form):
            rolls = [*reply.dice, *rolls][:MOST_ROLLS]
        elif reply.dice and reply.dice != rolls[: len(reply.dice)] and reply.dice[: len(rolls)] != rolls:
            self._remark(("dice", said.seat), said, f"These replace earlier dice: {in_words(reply.dice)}.")
        reply.dice, self._dice_form[said.seat] = rolls, said.form

    def _take_order(self, said: Said, orders: dict[str, Order]) -> None:
        key, place = said.subject.key, (said.seat, said.subject.key, said.standing)
        if (said.seat, key) not in self._readers:
            seen = self._battle.known_to(self._players[said.seat].side(self._battle.state))
            self._readers[said.seat, key] = Reader(said.subject.title, said.subject.topics, seen)
        order, faults = self._readers[said.seat, key].read(said.text)
        self._faults += len(faults)
        if self._faults > MAX_FAULTS:
            raise InputError(f"More than {MAX_FAULTS} orders in that fit no choice. Is it the right thread?")
        before = orders.get(key)
        if faults and before and before.understood:
            self._problem(said, f"{' '.join(faults)} Their earlier order stands.")
            return
        self._problems.pop(place, None)
        if faults:
            self._problem(said, " ".join(faults))
        elif not said.subject.topics:
            self._remark(
                place, said, "No such question is foreseen this round. The order is kept in case it comes."
            )
        elif before and before.steps != order.steps:
            self._remark(place, said, f"This replaces: {reading(before)}.")
        for narrower in [each for each in orders if each.startswith(f"{key}@")]:
            del orders[narrower]
        orders[key] = order

    def _problem(self, said: Said, why: str) -> None:
        """It is dropped again if a later line puts it right."""
        place = (said.seat, said.subject.key, said.standing)
        why = f"{self._players[said.seat].name}: {why}"
        self._problems.setdefault(place, []).append(Remark(said.line.number, said.line.text, why))

    def _remark(self, place: object, said: Said, why: str) -> None:
        self._remarks[place] = Remark(said.line.number, said.line.text, why)
