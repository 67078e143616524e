"""Playing rounds from the players' orders."""

from collections.abc import Iterator
from functools import partial
from time import monotonic

from msgspec.structs import replace

from starfray.battle.battle import Battle
from starfray.battle.question_views import QuestionView
from starfray.battle.record import Record
from starfray.battle.seats import REFEREE, Seat
from starfray.battle.typed_dice import ROLL_FOR_ME, EnterDice
from starfray.by_post.forum_dice import roll_for
from starfray.by_post.players import players_of
from starfray.by_post.rehearsal import advised, forced_questions, key_of
from starfray.by_post.replies import Reply, reply_of
from starfray.engine.questions import AnyQuestion, Value
from starfray.engine.reference import RollKind
from starfray.hosting import commands as c
from starfray.hosting.views import view_of
from starfray.orders.following import BY_CAPTAIN, Follower
from starfray.storage.correspondence import Correspondence, ForumRoll, Mark, Note, Order


def mark_of(record: Record) -> Mark:
    phase = record.phases[-1]
    return Mark(len(record.phases) - 1, len(phase.journal), len(phase.events))


def unspent(letters: Correspondence, round: int, seat: str) -> list[ForumRoll]:
    rolls = reply_of(letters, round, seat).dice
    for note in letters.notes:
        if (note.round, note.seat) == (round, seat) and note.roll in rolls:
            rolls.remove(note.roll)
    return rolls


class Resolver:
    """Answers for the players until the latest resolution's rounds are played, or someone else is needed."""

    def __init__(self, battle: Battle, letters: Correspondence, *, hurry: bool, seconds: float) -> None:
        """With `hurry`, those at the table aren't waited for. After `seconds`, it stops at the next round."""
        self._battle, self._letters = battle, letters
        self._first, self._last = letters.resolutions[-1].first, letters.resolutions[-1].last
        self._round, self._due = battle.state.round, monotonic() + seconds
        self._seats = {seat.id for seat in players_of(battle) if hurry or seat.id not in letters.at_table}
        self._replies: dict[tuple[int, str], Reply] = {}

    def _reply(self, seat: str) -> Reply:
        if (key := (self._battle.state.round, seat)) not in self._replies:
            self._replies[key] = reply_of(self._letters, *key)
        return self._replies[key]

    def commands(self) -> Iterator[tuple[str, c.Command] | c.PlayOn]:
        """For a `Series`. Meanwhile a player's rolls are questions, which their forum dice can answer."""
        seats = [seat for seat in players_of(self._battle) if seat.id in self._seats]
        for seat in seats:
            has_dice = any(unspent(self._letters, round, seat.id) for round in self._rounds_of_dice())
            yield seat.id, c.PlayAs(seat.captain, tuple(RollKind) if has_dice else ())
        yield REFEREE, c.Pause(False)
        yield from iter(self._next, None)
        yield from ((seat.id, c.PlayAs(seat.captain, seat.typed)) for seat in seats)

    def _rounds_of_dice(self) -> dict[int, None]:
        """A reply's dice last until the next post, so they reach the rolls that open the coming round."""
        return dict.fromkeys((self._first, self._battle.state.round))

    def _next(self) -> tuple[str, c.Command] | c.PlayOn | None:
        battle = self._battle
        if battle.busy:
            self._note_forced()
            return c.PlayOn()
        for ticket, question in battle.questions.items():
            seat = self._seat_for(question.post)
            if seat and isinstance(question, EnterDice):
                return seat, c.Answer(ticket, self._dice(seat, question))
            if seat and battle.state.round <= self._last:
                if battle.state.round > self._round and monotonic() >= self._due:
                    return None
                self._round = battle.state.round
                return seat, c.Answer(ticket, self._obey(seat, question, battle.question_view(ticket)))
        return None

    def _seat_for(self, post: str) -> str | None:
        seat = self._battle.record.seating.holder(self._battle.state, post)
        return seat.id if seat and seat.id in self._seats else None

    def _dice(self, seat: str, question: EnterDice) -> Value:
        battle = self._battle
        kind = battle.rules.reference[question.cited].dice
        for round in self._rounds_of_dice():
            if roll := roll_for(question, kind, unspent(self._letters, round, seat)):
                self._letters.notes.append(Note(mark_of(battle.record), round, seat, roll=roll))
                return " ".join(map(str, roll.numbers))
        return ROLL_FOR_ME

    def _note_forced(self) -> None:
        battle, step = self._battle, self._battle.step
        replies = {seat: self._reply(seat) for seat in self._seats}
        ships = {post.partition(".")[0] for seat in players_of(battle) for post in seat.posts}
        if step is None or not any(reply.orders for reply in replies.values()):
            return
        if str(step.ship) in ships or any(seat.sides for seat in players_of(battle)):
            for question, asked in forced_questions(battle):
                seat = self._seat_for(question.post)
                if seat in replies and _order_for(replies[seat].orders, asked):
                    self._obey(seat, question, asked, forced=True)

    def _obey(self, seat: str, question: AnyQuestion, asked: QuestionView, *, forced: bool = False) -> Value:
        """This round's order, then the standing one, then the captain."""
        battle, letters = self._battle, self._letters
        round = battle.state.round
        reply, side = self._reply(seat), battle.state.ships[asked.ship].side
        given, seen = _order_for(reply.orders, asked), battle.known_to(side)
        asked = advised(asked, question, seen)
        standing = None if forced else _order_for(reply.standing, asked)
        if not (first := given or standing):
            return asked.suggested
        key, order = first
        earlier = [
            n for n in letters.notes if (n.round, n.seat, n.key, n.post) == (round, seat, key, asked.post)
        ]
        time = len(earlier)
        follower = Follower(
            view_of(battle, Seat(id="", sides=(side,)), 0), asked, partial(question.check, seen)
        )
        outcome = follower.follow(order, time)
        value, source = outcome.value, outcome.source
        if value is None and given and standing:
            value, source = follower.follow(standing[1], time).value, "their standing order"
        if value is None:
            value, source = asked.suggested, BY_CAPTAIN
        # An order that has been carried out needn't fit a further question that it leads to.
        text = ""
        if outcome.failures and time < len(order.steps):
            label = next((option.label for option in asked.options if option.id == value), None)
            done = label or question.describe(seen, question.read(value))
            instead = done if forced else f"{source}: {done}"
            text = f"{order.title} couldn't be followed: {'; '.join(outcome.failures)}. Instead, {instead}."
        elif earlier and not outcome.failures and len(order.steps) == 1:
            # Nor has it failed if it was only meant for a later question of the same kind.
            letters.notes = [replace(note, text="") if note in earlier else note for note in letters.notes]
        letters.notes.append(Note(mark_of(battle.record), round, seat, key, asked.post, text))
        return value


def _order_for(orders: dict[str, Order], asked: QuestionView) -> tuple[str, Order] | None:
    """One for this very person, or for all of the player's, or for a question that no form foresaw."""
    kinds = (key_of(asked), *([f"{asked.rule}/pick"] if asked.kind == "say" else []))
    keys = (*(key for kind in kinds for key in (f"{kind}@{asked.post}", kind)), asked.rule)
    return next(((key, orders[key]) for key in keys if key in orders), None)
