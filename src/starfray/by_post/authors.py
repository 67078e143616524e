"""Sorting a thread's rows into headings, quotes, and what someone says, with who that is and how surely."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from starfray.by_post.forum_dice import continues_a_roll, has_dice
from starfray.by_post.headings import Byline, Header, Roster, may_be_a_name, starts_a_quote
from starfray.by_post.order_forms import FORMS_END, FORMS_FOR
from starfray.by_post.thread import Row
from starfray.orders.words import Words, place_of, words_of
from starfray.storage.correspondence import Line, LineKind

_A_NAME = "The name above it may be a heading, or someone who is being spoken to."
_PROFILE = re.compile(r"(?:posts|messages|joined|location|likes)\b.*", re.IGNORECASE)
WHOSE = "It isn't clear whose this is."


class Author(Struct, frozen=True):
    """Who is writing, as far as the headings show."""

    seat: str = ""
    """With a `doubt`, only the likeliest."""
    doubt: str = ""
    start: int = 0
    byline: Byline = Byline(())
    round: int | None = None
    """The one that their form names."""
    stale: bool = False
    """It is more likely an earlier round's than this one's."""
    echo: bool = False
    """It stands in a quote or in the referee's post, where only a changed line of a form could count."""


class Passage(Struct, frozen=True):
    row: Row
    author: Author
    kind: LineKind | None
    """None for words that have still to be read."""
    text: str = ""


class Authors:
    def __init__(
        self,
        roster: Roster,
        round: int,
        title: str,
        known: Collection[Words],
        earlier: Mapping[int, list[Line]],
    ) -> None:
        """`known` is the lines of the blank forms and of the log. `earlier` is the threads of past rounds."""
        self._roster, self._round, self._title, self._known = roster, round, words_of(title), set(known)
        self._hints = [words for words in known if words[:1] == ("or",)]
        self._earlier = {
            (when, line.writer or line.reading.seat, words_of(line.text))
            for round, lines in earlier.items()
            for line in lines
            for when in (round, line.clock)
        }
        self._is_first = not any(earlier) and round == 1
        only = next(iter(roster.names)) if len(roster.names) == 1 else ""
        self._author = Author(only, "" if only else WHOSE)
        self._quoted = Author(echo=True)
        self._handles: dict[Words, str] = {}
        """Strangers' names that a player's form has stood under."""
        self._blanks: set[str] | None = None
        """Within the referee's post: whose forms it has had."""
        self._reached: int | None = None
        """The round of the referee's latest post."""
        self._said = self._talked = self._in_hint = False
        self._citing: int | None = None
        """After `Ila wrote:`, how many lines have been known for quotes."""

    def passages(self, rows: Sequence[Row]) -> Iterator[Passage]:
        posts = [(row.number, round) for row in rows if not row.quoted and (round := _forms_for(row.text))]
        current = next((number for number, round in posts if round == self._round), 0)
        for row in rows:
            words = words_of(row.text)
            titled = words[: len(self._title)] == self._title and words[len(self._title) :][:1] in _SPANS
            if not row.quoted and (round := _forms_for(row.text)):
                self._reached, self._blanks = round, set()
            elif titled and not row.quoted and posts and row.number < posts[-1][0]:
                self._blanks = set()
            passage = self._passage(row, words, titled)
            if not row.quoted and words == words_of(FORMS_END):
                self._blanks = None
                self._start(Author(*self._nobody(), start=row.number))
            yield self._dated(passage, before_the_post=row.number < current)

    def _nobody(self) -> tuple[str, str]:
        return (next(iter(self._roster.names)), WHOSE) if len(self._roster.names) == 1 else ("", WHOSE)

    def _passage(self, row: Row, words: Words, titled: bool) -> Passage:
        if row.doubt and words:
            return Passage(row, self._author, None, row.text)
        if row.struck and not words:
            return Passage(row, self._quoted if row.quoted else self._author, LineKind.STRUCK)
        header = self._roster.header(row.text)
        if self._blanks is not None and not row.quoted and self._ends_the_post(row, header):
            self._blanks = None
        cited = self._citing is not None and (words in self._known or row.quoted)
        if self._citing is not None and words:
            if not (cited or self._citing):
                self._author = replace(self._author, doubt="It may be part of a quote.")
            self._citing = self._citing + 1 if cited else None
        if row.quoted or self._blanks is not None or cited:
            return self._echo(row, words, header)
        self._quoted = Author(echo=True) if words else self._quoted
        if titled or self._is_a_hint(row, words) or words == words_of(FORMS_END):
            return Passage(row, Author(), LineKind.QUOTE)
        self._known.add(words)
        return self._unquoted(row, words, header)

    def _ends_the_post(self, row: Row, header: Header | None) -> bool:
        byline = self._roster.byline(row.text)
        if byline and self._roster.called(byline.name) and words_of(row.text) not in self._known:
            return True
        if header and self._blanks is not None:
            seat = self._roster.called(header.name)
            if seat in self._blanks or self._reached is None or not seat or header.round != self._reached:
                self._start(Author(*self._nobody()))
                return True
            self._blanks.add(seat)
        return False

    def _echo(self, row: Row, words: Words, header: Header | None) -> Passage:
        if words == words_of(FORMS_END):
            self._quoted = Author(echo=True)
        if header:
            self._quoted = Author(self._roster.called(header.name), round=header.round, echo=True)
        author = replace(self._quoted, seat=self._quoted.seat or self._author.seat, start=self._author.start)
        author = replace(author, doubt="It is inside a quote, but it isn't a line that was posted before.")
        old = (author.round or self._round) < self._round
        blank = (
            self._is_a_hint(row, words) or old or words in self._known or words in ((), words_of(FORMS_END))
        )
        return Passage(row, author, LineKind.QUOTE if blank else None, row.text)

    def _is_a_hint(self, row: Row, words: Words) -> bool:
        """A form's `(or …)` line, or a piece of one that has been wrapped."""
        may_be = row.text.startswith("(or ") or self._in_hint
        is_one = may_be and any(place_of(words, hint) is not None for hint in self._hints)
        is_one |= row.text.startswith("(or ") and " | " in row.text and self._author.round != self._round
        self._in_hint = is_one and not row.text.endswith(")")
        return is_one

    def _unquoted(self, row: Row, words: Words, header: Header | None) -> Passage:
        text, author = row.text, self._author
        if not header and (byline := self._roster.byline(text)):
            # `Dex: hold fire` in Dex's player's reply is a line of it, and not the start of another.
            seat = self._roster.called(byline.name)
            labelled = bool(byline.rest and not byline.dated and seat and not text.startswith("<"))
            if not (labelled and seat == author.seat and not author.doubt):
                self._begin(row, byline)
            if not byline.rest:
                # `Bex flees at 12:30` has a name and a time, and says something too.
                telling = not seat and any(word in text.split() for word in byline.name[1:])
                return Passage(
                    row, self._author, LineKind.HEADING if self._author.seat and not telling else None, text
                )
            text, header = text if labelled else byline.rest, self._roster.header(byline.rest)
        if header:
            self._begin_a_form(row, header)
            if not header.rest:
                return Passage(row, self._author, LineKind.HEADING)
            text = header.rest
        elif starts_a_quote(text):
            self._citing = 0
            self._author = replace(author, seat=author.seat or self._roster.likeliest(words))
            return Passage(row, self._author, LineKind.HEADING)
        author = self._author
        named = self._roster.leading(words_of(text))
        if named and (author.byline.bot or (text.startswith("@") and re.search("🎲|game_die", text))):
            self._start(Author(named, "", row.number, Byline(("bot",), author.byline.clock, True)))
            return Passage(row, self._author, None if has_dice(text) else LineKind.HEADING, text)
        if not words and not continues_a_roll(text):
            return Passage(row, author, LineKind.HEADING)
        passage = Passage(row, author, None, text)
        another = named not in ("", author.seat) and self._said and not author.byline.dated
        if (self._talked or another) and not author.doubt:
            passage = replace(passage, author=replace(author, doubt=WHOSE))
        self._follow(text, words, named)
        return passage

    def _follow(self, text: str, words: Words, named: str) -> None:
        """Without dated headings, talk that isn't plainly the player's may be the next writer's."""
        author = self._author
        if (":" in text and not _PROFILE.fullmatch(text)) or has_dice(text):
            self._said = True
        elif self._said and not author.byline.dated and not continues_a_roll(text):
            if may_be_a_name(text) or not words:
                self._author = replace(author, doubt=author.doubt or WHOSE)
            elif author.seat in (named, self._roster.likeliest(words)) or not {"i", "my"}.isdisjoint(words):
                self._talked = False
            else:
                self._talked = True

    def _start(self, author: Author) -> None:
        self._author, self._said, self._talked = author, False, False

    def _begin(self, row: Row, byline: Byline) -> None:
        before, seat = self._author, self._roster.called(byline.name)
        if not byline.name and not self._said and before.start and not before.byline.dated:
            # A date on a line of its own, under the name.
            dated = replace(before.byline, clock=byline.clock, dated=True)
            self._author = replace(
                before, byline=dated, doubt="" if before.doubt == _A_NAME else before.doubt
            )
        elif seat and seat == before.seat and not byline.dated and not before.doubt:
            # They sign off, or turn to another of their characters.
            self._author = replace(before, byline=replace(before.byline, name=byline.name))
        elif seat:
            addressed = (
                byline.rest and not byline.dated and before.seat and before.start and not before.byline.rest
            )
            doubt = f"It stands in {self._roster.names[before.seat]}'s reply." if addressed else ""
            doubt = _A_NAME if before.byline.dated and not (byline.dated or byline.rest) else doubt
            self._start(Author(seat, doubt, row.number, byline))
        else:
            likeliest = self._handles.get(byline.name) or self._roster.likeliest(byline.name)
            self._start(Author("" if byline.referee or byline.bot else likeliest, WHOSE, row.number, byline))

    def _begin_a_form(self, row: Row, header: Header) -> None:
        before, seat, doubt = self._author, self._roster.called(header.name), ""
        theirs = bool(before.seat and not self._said and not before.doubt and before.start)
        if not header.name:
            one = len(self._roster.names) == 1 and not before.byline.name
            seat, doubt = self._nobody()[0] or before.seat, "" if one or theirs else WHOSE
        elif not seat:
            seat, doubt = self._roster.likeliest(header.name), "Its form names none of the players."
        elif theirs and before.seat != seat and before.byline.name:
            doubt = f"It is {self._roster.names[seat]}'s form, in {self._roster.names[before.seat]}'s reply."
        if before.byline.name and not before.seat and not self._said:
            self._handles[before.byline.name] = seat
        # A form is for all of a player's people, whichever of them heads the reply.
        byline = replace(before.byline, name=header.name, rest="") if not self._said else Byline(header.name)
        self._start(Author(seat, doubt, row.number, byline, header.round))

    def _dated(self, passage: Passage, *, before_the_post: bool) -> Passage:
        """What was written for another round is a quote if that is plain, and otherwise in doubt."""
        author, words = passage.author, words_of(passage.row.shown)
        round = self._reached if author.round is None else author.round
        clock = author.byline.clock
        repeated = bool(clock and (clock, author.seat, words) in self._earlier)
        past = round is not None and round < self._round
        read_before = repeated or (past and (round, author.seat, words) in self._earlier)
        if (past and before_the_post) or (read_before and self._reached != self._round):
            return Passage(passage.row, Author(round=author.round, stale=True), LineKind.QUOTE)
        if author.echo or (round == self._round and not repeated):
            return passage
        if repeated:
            doubt = "This was read for an earlier round."
        elif round is not None:
            doubt = f"This is for round {round}, not round {self._round}."
        elif before_the_post and not self._is_first:
            doubt = f"This comes before the post for round {self._round}."
        else:
            return passage
        stale = author.round is None or author.round > self._round
        return replace(passage, author=replace(author, doubt=doubt, stale=stale))


_SPANS = (("round",), ("rounds",), ("the",))


def _forms_for(text: str) -> int | None:
    words = words_of(text)
    return int(words[-1][:9]) if words[:-1] == words_of(FORMS_FOR) and words[-1].isdecimal() else None
