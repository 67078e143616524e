"""Accounting for every line of a paste. Only what is certain is acted on, and the rest is proposed."""

import re
from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from starfray.by_post import forum_dice
from starfray.by_post.authors import WHOSE, Author, Authors, Passage
from starfray.by_post.form_reading import FormReader, Label
from starfray.by_post.headings import Roster
from starfray.by_post.long_rolls import with_their_totals
from starfray.by_post.proposals import Proposer
from starfray.by_post.story import is_a_signature, unproven
from starfray.by_post.thread import rows_of
from starfray.engine.reference import RollKind
from starfray.errors import InputError, StarfrayError
from starfray.orders.reading import PICK_OF, meaning
from starfray.orders.words import words_of
from starfray.storage.correspondence import Given, Line, LineKind, Order, Reading
from starfray.text import listed, quoted

MAX_ORDER_LINES = 400
MAX_UNSETTLED = 200
_MOST_ABOVE = 3

_COMMAND = re.compile(r"[!/$.](?:r|roll)\b", re.IGNORECASE)
_ROLLER = re.compile(r"[\w@ '-]{1,80} (?:rolled|rolls|request)\b", re.IGNORECASE)
_MAY_BEAR = "It could bear on an order."


class Player(Struct, frozen=True):
    reader: FormReader
    proposer: Proposer
    orders: dict[str, Order]
    """Those that are in so far."""


class Marker:
    """For one paste. It changes nothing, so any thread may run it."""

    def __init__(self, round: int, roster: Roster, authors: Authors, players: Mapping[str, Player]) -> None:
        self.round, self._roster, self._authors, self._players = round, roster, authors, players
        self._given: dict[tuple[str, int], dict[str, Order]] = {}
        """The certain orders of each reply, by seat and first line."""
        self._named: dict[tuple[str, int], set[str]] = {}
        """The stations of the characters that each reply's prose has named."""
        self._quotes: dict[tuple[str, int], Reading] = {}
        """The orders that each reply has just quoted."""
        self._lead = ""
        """The line before, if it introduces this one."""
        self._talk: dict[int, str] = {}
        """By line, the words that nothing has read."""
        self._above: list[Line] = []
        """The lines so far of the reply that is being read."""

    def mark(self, paste: str) -> list[Line]:
        groups = list(with_their_totals(list(self._authors.passages(list(rows_of(paste))))))
        # What is certain comes first, since prose is judged against the orders that stand beside it.
        certain = [self._certain(passage) for passage, _ in groups]
        if sum(isinstance(each, Line) and each.kind is LineKind.ORDER for each in certain) > MAX_ORDER_LINES:
            raise InputError(
                f"That has more than {MAX_ORDER_LINES} order lines for this round. Paste less of it."
            )
        lines: list[Line] = []
        unsettled = 0
        for (passage, totals), found in zip(groups, certain, strict=True):
            self._above = [x for x in self._above[-_MOST_ABOVE:] if x.under == passage.author.start]
            line = found if isinstance(found, Line) else self._uncertain(passage, found)
            if line.kind is LineKind.QUOTE:
                self._note_quote(passage)
            if (unsettled := unsettled + (line.kind is LineKind.UNSETTLED)) > MAX_UNSETTLED:
                raise InputError(
                    f"More than {MAX_UNSETTLED} lines of that are unclear. Is it the right thread?"
                )
            if player := self._players.get(line.reading.seat):
                for given in line.reading.orders:
                    player.orders.pop(given.key, None)
                    player.orders.update(
                        {given.key: given.order} if given.order and not given.standing else {}
                    )
            # A roll that takes several lines is settled as one, on its first.
            kind = LineKind.STORY if line.kind is LineKind.STORY else LineKind.DICE
            lines += [line, *(_line(each, kind) for each in totals)]
            self._above.append(line)
        return self._queried(lines)

    def _queried(self, lines: list[Line]) -> list[Line]:
        marked = {line.number: line for line in lines}
        for seat, player in self._players.items():
            for line, why in unproven(lines, self._talk, player.reader, self._roster, player.orders):
                orders = (
                    () if player.orders else player.proposer.propose(self._talk.get(line.number, ""), (), {})
                )
                reading = Reading(seat, orders, line.reading.dice)
                marked[line.number] = replace(line, kind=LineKind.UNSETTLED, reading=reading, why=why)
        return list(marked.values())

    def _note_quote(self, passage: Passage) -> None:
        """A player who gives no order, but quotes one of their own, may be agreeing with it."""
        author = passage.author
        player = self._players.get(author.seat)
        if player and passage.row.quoted and not self._orders_of(author.seat):
            quote = (
                player.reader.tried(passage.row.text)
                if player.reader.label(passage.row.text)[0].topics
                else None
            )
            if quote and quote.orders:
                before = self._quotes.get((author.seat, author.start), Reading())
                self._quotes[author.seat, author.start] = Reading(author.seat, before.orders + quote.orders)

    def _certain(self, passage: Passage) -> Line | str:
        """The line, if it is a heading, a quote, struck out or a certain order. Or else why it isn't."""
        author, text = passage.author, passage.text
        if passage.kind:
            stale = author.stale and passage.kind is LineKind.QUOTE and self._roster.header(passage.row.text)
            return _line(passage, passage.kind, why="For an earlier round." if stale and author.round else "")
        lead, self._lead = self._lead, text if text.endswith((":", ",")) else ""
        if not (player := self._players.get(author.seat)) or author.byline.bot:
            return author.doubt
        label, rest = player.reader.label(text)
        if not rest and words_of(text):
            return _line(passage, LineKind.QUOTE if author.echo else LineKind.HEADING)
        if doubt := passage.row.doubt or author.doubt or self._introduced(player, lead):
            return doubt
        try:
            reading = player.reader.read(text, self._speakers(player, author))
        except StarfrayError as error:
            self._named.setdefault((author.seat, author.start), set()).update(player.reader.people_in(text))
            return str(error) if label.topics or label.dice or label.standing else ""
        shared = any(sum(t.key == x.key for t in player.reader.topics) > 1 for x in reading.orders)
        if shared and label == Label():
            return "It doesn't say which of their people it is for."
        given = self._given.setdefault((author.seat, author.start), {})
        orders = {each.key: each.order for each in reading.orders if each.order and not each.standing}
        before = given if label.topics or label.stations else self._orders_of(author.seat)
        for key, order in orders.items():
            clash = [
                x for k, x in before.items() if key in (k, k.partition("@")[0]) and x.steps != order.steps
            ]
            if clash and not label.amended:
                return f"They have also ordered: {meaning(clash[0])}."
        given |= orders
        line = _line(passage, reading.kind if reading.orders or reading.dice else LineKind.HEADING, reading)
        why = _worth_a_look(player, passage, label, reading.orders)
        return replace(line, why=why, under=line.number if label.amended else line.under)

    def _speakers(self, player: Player, author: Author) -> Collection[str]:
        """Of a player's characters: the one whose name heads the reply, or the only one that it tells of."""
        named = self._named.get((author.seat, author.start), set())
        return player.reader.people_in(" ".join(author.byline.name)) or (named if len(named) == 1 else ())

    def _introduced(self, player: Player, lead: str) -> str:
        """`If he turns:` makes the next line mean something else."""
        label, rest = player.reader.label(lead)
        if lead and (label.standing or (rest and player.proposer.bears(lead, {}))):
            return f"It follows {quoted(lead)}."
        return ""

    def _orders_of(self, seat: str) -> dict[str, Order]:
        given = (orders for (whose, _), orders in self._given.items() if whose == seat)
        return self._players[seat].orders | {key: order for each in given for key, order in each.items()}

    def _uncertain(self, passage: Passage, why: str) -> Line:
        author, text = passage.author, passage.text
        seats = self._likeliest(author, text)
        player = self._players[seats[0]]
        labelled = any(self._players[x].reader.label(text, loosely=True)[0].topics for x in seats)
        byline = self._roster.byline(passage.row.text)
        in_a_form = (
            author.echo and author.round and (forum_dice.has_dice(text) or self._bears(seats, passage))
        )
        heading = bool(byline and not byline.rest and not author.echo)
        if author.echo and not (labelled or passage.row.doubt or in_a_form):
            return _line(passage, LineKind.QUOTE)
        stamped = not author.byline.name or re.search(" [-–—] (?:Today|Yesterday|[0-9]+[:/.])", text)
        if heading and (stamped or not self._bears(seats, passage)):
            return _line(passage, LineKind.HEADING)
        referees = (
            author.byline.referee and author.byline.dated and not self._roster.likeliest(words_of(text))
        )
        if _COMMAND.match(text) or (referees and (forum_dice.has_dice(text) or not labelled)):
            return _line(passage, LineKind.STORY)
        if forum_dice.has_dice(text):
            return self._rolled(passage, player)
        if author.byline.bot and not (labelled or re.search("[0-9]", text)):
            return _line(passage, LineKind.STORY)
        label, rest = player.reader.label(text, loosely=True)
        dice, prose = forum_dice.rolls_in_prose(rest if label.dice else text, player.reader.purpose)
        quote = None if author.doubt else self._quotes.pop((author.seat, author.start), None)
        specific = passage.row.doubt or (why and why != author.doubt and not why.startswith("It follows"))
        if not (
            specific or labelled or label.dice or dice is not None or quote or self._bears(seats, passage)
        ):
            self._talk[passage.row.number] = text
            return _line(passage, LineKind.STORY)
        if dice is not None:
            text = "" if label.dice else prose
        proposals = (self._proposal(self._players[seat], passage, text, why, quote) for seat in seats)
        proposal = next((each for each in proposals if each.orders), None)
        if not proposal and quote and not player.proposer.corrects(text) and "?" not in text:
            proposal = quote
        proposal = proposal or Reading(seats[0] if author.seat or dice or len(seats) == 1 else "")
        if dice and not proposal.dice and self._roster.likeliest(words_of(passage.text)) in ("", seats[0]):
            proposal = replace(proposal, dice=dice)
        above = [
            x.text
            for x in self._above
            if x.kind not in (LineKind.HEADING, LineKind.QUOTE) or not words_of(x.text)
        ]
        signed = above and not dice and is_a_signature(text, above[-1]) and not player.proposer.corrects(text)
        if author.stale or (not labelled and (signed or author.byline.referee or author.byline.bot)):
            proposal = Reading(author.seat)
        return _line(
            passage, LineKind.UNSETTLED, proposal, why or ("It may give a roll." if dice else _MAY_BEAR)
        )

    def _likeliest(self, author: Author, text: str) -> list[str]:
        """The seats of those who may have written it."""
        named = self._roster.likeliest(words_of(text)) if author.doubt else ""
        leading = self._roster.leading(words_of(text)) if author.doubt == WHOSE else ""
        if seat := leading or author.seat or named:
            return [seat]
        return sorted(self._players, key=lambda seat: bool(self._orders_of(seat)))

    def _bears(self, seats: Sequence[str], passage: Passage, text: str | None = None) -> bool:
        author = passage.author
        for seat in seats:
            orders = {} if author.doubt and not author.seat else self._orders_of(seat)
            if self._players[seat].proposer.bears(passage.text if text is None else text, orders):
                return True
        return False

    def _proposal(
        self, player: Player, passage: Passage, text: str, why: str, quote: Reading | None = None
    ) -> Reading:
        """`quote` is the orders that were quoted just above, which the words may change."""
        author, reader = passage.author, player.reader
        label = reader.label(text, loosely=True)[0]
        given = self._given.get((reader.seat, author.start), {})
        exact = reader.tried(text) if label.topics or label.dice or label.standing else None
        cited = {each.key: each.order for each in quote.orders if each.order} if quote else {}
        speakers, above = self._speakers(player, author), [x.text for x in self._above]
        orders = (
            exact.orders
            if exact
            else player.proposer.propose(text, speakers, cited | given | player.orders, above)
        )
        if why.startswith('It follows "Standing'):
            orders = tuple(replace(each, standing=True) for each in orders)
        elif author.echo:
            orders = tuple(each for each in orders if each.key not in self._orders_of(reader.seat))
        elif not (label.topics or label.amended or player.proposer.corrects(text)):
            orders = tuple(each for each in orders if not _tells_again(each, given, player.orders))
        return Reading(reader.seat, orders, exact.dice if exact else (), bool(exact and exact.dice))

    def _rolled(self, passage: Passage, player: Player) -> Line:
        author, reader = passage.author, player.reader
        results = forum_dice.results_in(passage.text, reader.purpose)
        words = words_of(results.words)
        named = self._roster.leading(words) or self._roster.likeliest(words)
        doubt = passage.row.doubt or results.doubt or author.doubt
        if named and not author.doubt and {"i", "me", "my"} & {*words}:
            doubt = doubt or (WHOSE if named != author.seat else "")
        elif named and (named != author.seat or author.doubt == WHOSE):
            # A roller names whoever rolled. Within another player's reply, that may be only a mention.
            rolled = author.doubt == WHOSE and _ROLLER.match(passage.text)
            sure = self._roster.leading(words) and (rolled or author.byline.bot)
            doubt, player = (
                passage.row.doubt or results.doubt or ("" if sure else WHOSE),
                self._players[named],
            )
            passage = replace(passage, author=replace(author, seat=named, doubt="" if sure else WHOSE))
        if passage.row.struck:
            doubt = doubt or "Part of it is struck out."
        if any(map(player.reader.could_be_anyones, results.rolls)):
            doubt = doubt or "It doesn't say which of their people rolled it, or for what."
        rolls = tuple(each for roll in results.rolls for each in player.reader.one_by_one(roll))
        if rolls != results.rolls:
            doubt = doubt or "It may be several rolls in one."
        seat = player.reader.seat
        others = _without_roll_names(player, results.words)
        bears = not author.byline.bot and self._bears([seat], passage, others)
        reading = Reading(seat, dice=rolls)
        if bears:
            # The label of an attack roll doesn't order "Press the attack".
            said = re.sub(r"(?i)(?<!the )\battack(?: roll)?\W*$", "", results.words)
            reading = replace(reading, orders=self._proposal(player, passage, said, "").orders)
        if player.proposer.is_about_an_enemy(results.words):
            doubt, reading = doubt or "It may be an enemy's roll.", Reading(author.seat)
        if author.stale or author.echo or (author.byline.name and not passage.author.seat):
            reading = Reading(author.seat)
        if doubt or bears:
            return _line(passage, LineKind.UNSETTLED, reading, doubt or _MAY_BEAR)
        talk = (x for x in forum_dice.telling_words(results.words) if not self._roster.called((x,)))
        # With no order beside it, `Repairing: 1d20 (12)` is one.
        jobs = {topic.key for topic in player.reader.topics if not topic.attack}
        deeds = () if self._orders_of(seat) else player.proposer.propose(results.words, (), {})
        implied = any(each.key.partition("@")[0] in jobs for each in deeds) and not any(
            roll.purpose in (RollKind.ATTACK, RollKind.DAMAGE) for roll in rolls
        )
        if not author.byline.bot and (implied or not all(map(player.reader.describes_a_roll, talk))):
            self._talk[passage.row.number] = results.words
        label = [word for word in results.unnamed.split() if not self._roster.likeliest((word,))]
        why = f"No roll is called {quoted(' '.join(label))}, so it counts for their next with those dice."
        return _line(passage, LineKind.DICE, reading, why if label else "")


def _line(passage: Passage, kind: LineKind, reading: Reading | None = None, why: str = "") -> Line:
    author = passage.author
    writer = "" if author.doubt or author.echo else author.seat
    if reading is None:
        likely = kind in (LineKind.HEADING, LineKind.STORY) and author.byline.name and not author.echo
        reading = Reading(author.seat if likely else writer)
    return Line(
        passage.row.number, passage.row.shown, kind, writer, reading, why, author.start, author.byline.clock
    )


def _tells_again(proposed: Given, form: Mapping[str, Order], so_far: Mapping[str, Order]) -> bool:
    """Beside a filled-in form, prose is no new order unless it comes later and plainly says otherwise."""
    key = next((key for key in form if proposed.key.partition("@")[0] in (key, key.partition("@")[0])), None)
    if proposed.standing or not (key and proposed.order) or ("@" in key and "@" in proposed.key != key):
        return False
    said = meaning(proposed.order)
    return key not in so_far or PICK_OF in said or meaning(form[key]).startswith(said)


def _without_roll_names(player: Player, text: str) -> str:
    """Each goes with any number after it, as in `Attack 2:`."""
    named = player.reader.names_a_roll
    return re.sub(r"(\w+)(?: #?[0-9]+\b)?", lambda found: "" if named(found[1].lower()) else found[0], text)


def _worth_a_look(player: Player, passage: Passage, label: Label, orders: Sequence[Given]) -> str:
    notes = ["What is struck out was left out."] * passage.row.struck
    for given in orders:
        people = [topic.who for topic in player.reader.topics if topic.key == given.key]
        if given.order and not (people or "@" in given.key):
            notes.append("No such question is foreseen this round. The order is kept in case it comes.")
        elif given.order and (not label.topics or ("@" in given.key and not label.stations)):
            notes.append(f"This was taken for their {given.order.title} line.")
        if given.order and len(people) > 1 and given.order.steps[0][0].words != ("captain",):
            notes.append(f"It counts for {listed(people, 4)}.")
    return " ".join(notes)
