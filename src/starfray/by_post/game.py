"""A battle by post, as its referee runs it. The command line and the browser both work through this."""

from collections.abc import Iterator
from enum import StrEnum
from math import inf

from msgspec import Struct

from starfray.by_post.forum_dice import MOST_ROLLS, in_words, read_rolls
from starfray.by_post.guessing import Guesser
from starfray.by_post.headings import Roster
from starfray.by_post.inbox import Inbox, fingerprint
from starfray.by_post.order_forms import form_lines
from starfray.by_post.players import Casting, players_of, seating
from starfray.by_post.rehearsal import Outlook, foresee
from starfray.by_post.replies import Remark, Said, ThreadReader
from starfray.by_post.resolving import Resolver, mark_of, unspent
from starfray.by_post.understanding import reading
from starfray.by_post.writing import Post, write_post
from starfray.engine.forms import Form, form_of
from starfray.engine.questions import Value
from starfray.engine.seats import REFEREE, Seat
from starfray.errors import IllegalError, InputError, StaleError
from starfray.hosting import commands as c
from starfray.hosting.host import Host
from starfray.hosting.seating import describe
from starfray.names import find, unknown
from starfray.orders.words import words_of
from starfray.storage.correspondence import Correspondence, CorrespondenceStore, Mark, Order, Resolution

TO_THE_END = 1_000_000
HOW_TO_MEND = "To put a line right, reword it and paste the thread again. Or resolve without it."
_HOW_TO_ORDER = "If they gave any, add them under their name as lines of their form."


class Presence(StrEnum):
    SENT = "orders in"
    MISSING = "missing"
    AT_TABLE = "at the table"
    IDLE = "nothing to decide"


class OrderLine(Struct, frozen=True):
    title: str
    reading: str
    understood: bool


class PlayerReport(Struct, frozen=True):
    seat: str
    name: str
    holds: str
    state: Presence
    orders: list[OrderLine]
    standing: list[OrderLine]
    dice: str


class Report(Struct, frozen=True):
    round: int
    players: list[PlayerReport]
    missing: list[str]
    problems: list[Remark] = []
    remarks: list[Remark] = []
    earlier_forms: int = 0
    """Replies to earlier rounds, which were passed over."""


class Halt(Struct, frozen=True):
    """Why resolving has stopped short of its post."""

    question: Form | None
    """The referee's to answer."""
    awaited: list[str]
    """Players at the table."""


class PostalGame:
    """It reads the orders afresh for each thing that it does, since another program may have changed them."""

    def __init__(self, host: Host, store: CorrespondenceStore) -> None:
        assert host.id is not None
        self.host, self._store, self._id = host, store, host.id
        self._foreseen: tuple[object, dict[str, Outlook]] | None = None

    @property
    def started(self) -> bool:
        return self._store.load(self._id) is not None

    @property
    def sides(self) -> list[str]:
        """Those that have players. Each gets a post of its own."""
        battle = self.host.battle
        return list(dict.fromkeys(side for seat in players_of(battle) if (side := seat.side(battle.state))))

    def start(self, casting: Casting) -> None:
        """Switch the battle to play by post, or change its players."""
        host = self.host
        if not host.has_seat(REFEREE):
            raise InputError("A battle that is played alone has no referee, so it can't go by post.")
        host.submit(REFEREE, *seating(host.battle, casting))
        letters = self._letters() if self.started else Correspondence()
        seats = {seat.id for seat in players_of(host.battle)}
        letters.standing = {seat: orders for seat, orders in letters.standing.items() if seat in seats}
        if not letters.resolutions:
            round, start = host.battle.state.round, Mark(0, 0, 0)
            recent = next(i for i, each in enumerate(host.battle.record.chapters) if each.round >= round - 1)
            letters.resolutions.append(Resolution(Mark(recent, 0, 0), start, start, round, round - 1))
            self._play(letters, "opening the battle")
        self._store.save(self._id, letters)

    def post(self, side: str | None = None) -> Post:
        """The latest post. It can be had again at any time, and shows the battle as it now stands."""
        letters, sides = self._letters(), self.sides
        if not sides:
            raise InputError("This battle has no players left. Name some.")
        if (found := find(side or sides[0], sides)) is None:
            raise InputError(unknown("side with players", side or "", sides))
        if self._halt(letters):
            raise IllegalError("The round isn't finished, so there is no post yet.")
        if (resolution := letters.resolutions[-1]).halted:
            resolution.end, resolution.halted = mark_of(self.host.battle.record), False
        forms = self._issue_forms(letters)
        self._store.save(self._id, letters)
        return write_post(self.host.battle, letters, found, forms)

    def paste(self, thread: str) -> Report:
        reader = self.reader()
        return self.take(reader, list(reader.read(thread)))

    def take(self, reader: ThreadReader, said: list[Said]) -> Report:
        """The second half of `paste`. The reading before it changes nothing, so any thread may do that."""
        letters, battle = self._letters(), self.host.battle
        if battle.state.outcome:
            raise IllegalError("The battle is over.")
        if reader.round != battle.state.round:
            raise StaleError(f"Round {reader.round} was resolved while those replies were being read.")
        self._issue_forms(letters)
        inbox = Inbox(battle, letters)
        inbox.take(said)
        self._store.save(self._id, letters)
        report = self._report(letters)
        unheard = [
            Remark(line.number, line.text, f"{each.name} posted, but no order was found. {_HOW_TO_ORDER}")
            for each in report.players
            if (each.state is Presence.MISSING or (each.dice and not each.orders))
            and (line := reader.talk.get(each.seat))
        ]
        by_line = {remark.line for remark in reader.problems}
        unheard = [remark for remark in unheard if remark.line not in by_line]
        problems = sorted([*reader.problems, *inbox.problems, *unheard], key=lambda remark: remark.line)
        return Report(
            report.round, report.players, report.missing, problems, inbox.remarks, reader.earlier_forms
        )

    def report(self) -> Report:
        return self._report(self._letters())

    def enter_dice(self, seat: Seat, text: str) -> None:
        letters = self._letters()
        reply = letters.reply(self.host.battle.state.round, seat.id)
        reply.entered += read_rolls(text, self.host.battle.rules.reference)
        if len(reply.entered) > MOST_ROLLS:
            raise InputError(f"Give at most {MOST_ROLLS} rolls for a round.")
        self._store.save(self._id, letters)

    def forget(self, seat: Seat) -> None:
        """Drop a player's orders and dice for this round."""
        letters = self._letters()
        letters.replies.get(self.host.battle.state.round, {}).pop(seat.id, None)
        self._store.save(self._id, letters)

    def set_at_table(self, seat: Seat, at_table: bool) -> None:
        letters = self._letters()
        letters.at_table = [each for each in letters.at_table if each != seat.id] + [seat.id] * at_table
        self._store.save(self._id, letters)

    def halt(self) -> Halt | None:
        return self._halt(self._letters())

    def resolve(
        self,
        rounds: int = 1,
        *,
        ruling: tuple[str, Value] | None = None,
        hurry: bool = False,
        seconds: float = inf,
    ) -> None:
        """Play so many rounds, or go on with those that were halted. Then there is a `halt` or a `post`.

        `ruling` is a ticket and the referee's answer to it. With `hurry`, nobody at the table is waited for.
        After `seconds` it halts at the next round, so that a server can see to other things before going on.
        """
        letters, battle = self._letters(), self.host.battle
        if not self._halt(letters):
            if battle.state.outcome:
                raise IllegalError("The battle is over.")
            now, round = mark_of(battle.record), battle.state.round
            absent = [each.seat for each in self._report(letters).players if each.state is Presence.MISSING]
            since = min(letters.resolutions[-1].end, now)
            letters.resolutions.append(Resolution(since, now, now, round, round + rounds - 1, absent=absent))
        summary = f"resolving round {letters.resolutions[-1].first}"
        self._play(letters, summary, ruling, hurry=hurry, seconds=seconds)

    def undo(self) -> None:
        """Take back the latest resolving as a whole, with all since. The orders are kept, to be corrected."""
        letters = self._letters()
        if not self.undoable():
            raise IllegalError("No round has been resolved, so there is nothing to undo.")
        start = letters.resolutions.pop().start
        marks = [(each.before.chapter, each.before.entries) for each in self.host.battle.record.undo]
        if undos := [c.Undo() for mark in marks if mark >= (start.chapter, start.entries)]:
            self.host.submit(REFEREE, *undos)
        self._store.save(self._id, letters)

    def undoable(self) -> bool:
        return len(self._letters().resolutions) > 1

    def _play(
        self,
        letters: Correspondence,
        summary: str,
        ruling: tuple[str, Value] | None = None,
        *,
        hurry: bool = False,
        seconds: float = inf,
    ) -> None:
        resolution, battle = letters.resolutions[-1], self.host.battle

        def commands() -> Iterator[tuple[str, c.Command] | c.PlayOn]:
            if ruling:
                yield REFEREE, c.Answer(*ruling)
            yield from Resolver(battle, letters, hurry=hurry, seconds=seconds).commands()
            resolution.end, resolution.halted = mark_of(battle.record), self._halt(letters) is not None
            # Saved first: if the battle's own save then fails, these marks lie in its future and are dropped.
            self._store.save(self._id, letters)

        self.host.submit(REFEREE, c.Series(summary, commands()))

    def _letters(self) -> Correspondence:
        """As they stand now, without the account of any play that has been undone."""
        letters = self._store.load(self._id)
        if letters is None:
            raise InputError(
                f"Battle {self._id} isn't played by post. `starfray post switch {self._id}` makes it so."
            )
        now = mark_of(self.host.battle.record)
        letters.notes = [note for note in letters.notes if note.mark < now]
        letters.resolutions[1:] = [
            each for each in letters.resolutions[1:] if each.start < now or each.end == now
        ]
        return letters

    def _halt(self, letters: Correspondence) -> Halt | None:
        battle = self.host.battle
        state, awaited = battle.state, []
        for ticket, question in battle.questions.items():
            holder = battle.record.seating.holder(state, question.post)
            if holder and holder.referee:
                form = form_of(question, state)
                form.ticket = ticket
                return Halt(form, [])
            awaited += [holder.name] if holder and holder.id in letters.at_table else []
        unfinished = not state.outcome and state.round <= letters.resolutions[-1].last
        return Halt(None, list(dict.fromkeys(awaited))) if unfinished else None

    def _outlooks(self) -> dict[str, Outlook]:
        battle = self.host.battle
        moment = (mark_of(battle.record), tuple(battle.questions), tuple(self.host.seats))
        if not self._foreseen or self._foreseen[0] != moment:
            found = {seat: each for side in self.sides for seat, each in foresee(battle, side).items()}
            self._foreseen = moment, {seat.id: found.get(seat.id, Outlook()) for seat in players_of(battle)}
        return self._foreseen[1]

    def reader(self) -> ThreadReader:
        battle = self.host.battle
        log = (line for line in self.host.view(REFEREE, None).log if ":" in line.text)
        story = {words_of(f"{line.text} {line.roll.arithmetic if line.roll else ''}") for line in log}
        roster = Roster(players_of(battle), battle.state)
        topics = {seat: outlook.topics for seat, outlook in self._outlooks().items()}
        seen = {seat.id: battle.known_to(seat.side(battle.state)) for seat in players_of(battle)}
        reference, title = battle.rules.reference, battle.record.title
        return ThreadReader(
            battle.state.round, roster, topics, reference, story, title, Guesser(topics, seen)
        )

    def _issue_forms(self, letters: Correspondence) -> dict[str, list[str]]:
        """Their lines are remembered, so that a quoted form is known to be blank even after an edit."""
        battle, outlooks = self.host.battle, self._outlooks()
        forms = {
            seat.id: form_lines(
                seat.name,
                battle.known_to(seat.side(battle.state)),
                outlooks[seat.id],
                letters.standing.get(seat.id, {}),
            )
            for seat in players_of(battle)
            if outlooks[seat.id].topics
        }
        for said in self.reader().read("\n".join(line for form in forms.values() for line in form)):
            seen = letters.reply(battle.state.round, said.seat).seen
            seen += [] if fingerprint(said) in seen else [fingerprint(said)]
        return forms

    def _report(self, letters: Correspondence) -> Report:
        battle, players = self.host.battle, []
        for seat in players_of(battle):
            reply = letters.reply(battle.state.round, seat.id)
            waiting = Presence.MISSING if self._outlooks()[seat.id].topics else Presence.IDLE
            state = (
                Presence.AT_TABLE if seat.id in letters.at_table else Presence.SENT if reply.sent else waiting
            )
            orders, standing = _lines(reply.orders), _lines(letters.standing.get(seat.id, {}))
            dice = in_words(unspent(letters, battle.state.round, seat.id))
            players.append(
                PlayerReport(seat.id, seat.name, describe(battle, seat), state, orders, standing, dice)
            )
        return Report(battle.state.round, players, [p.name for p in players if p.state is Presence.MISSING])


def _lines(orders: dict[str, Order]) -> list[OrderLine]:
    return [OrderLine(order.title, reading(order), order.understood) for order in orders.values()]
