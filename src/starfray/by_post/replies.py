"""Finding each player's order lines in a pasted thread."""

import re
from collections.abc import Collection, Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from starfray.by_post.forum_dice import is_a_result
from starfray.by_post.guessing import Guesser
from starfray.by_post.headings import Header, Roster, Subject, plain, subject_of, unforeseen
from starfray.by_post.order_forms import DICE, FORMS_END, FORMS_FOR, STANDING
from starfray.by_post.rehearsal import Topic
from starfray.by_post.thread import Line, lines_of
from starfray.engine.reference import RuleEntry
from starfray.orders.words import Words, nearest_labels, respelled, words_of

DICE_LINE = Subject("dice", DICE)
NO_STANDING_ORDERS = Subject("", STANDING)

_DICE_WORDS = {("dice",), ("roll",), ("rolls",), ("die",), ("dice", "rolls")}
_STANDING_WORDS = frozenset({"standing", "always"})
_SECOND_THOUGHTS = frozenset(words_of("actually wait scratch edit correction changed instead"))
_LEADING_IN = re.compile(r"\W*(?:(?:actually|always|edit|no|wait|ok|okay)\b\W*)*", re.IGNORECASE)
_WHOSE = 'It isn\'t clear whose this is. Put "Orders from NAME" on a line above it.'
_MOST_COLONS = 6
_LONGEST_LABEL = 3


class Said(Struct, frozen=True):
    """One line of one player's reply."""

    line: Line
    seat: str
    subject: Subject
    text: str
    standing: bool
    echo: bool
    """It stands in a quote or in the referee's own post, so it counts only if it has been changed."""
    form: int
    """The number of the line at which its form begins."""
    presumed: bool = False
    """Chatter came between it and the rest of the form, so it might be the next poster's."""
    guessed: bool = False
    """It had no label, and is taken for the only line that it fits."""


class Remark(Struct, frozen=True):
    line: int
    text: str
    why: str


class _Form(Struct):
    seat: str | None
    round: int
    start: int
    echo: bool
    unbroken: bool = True
    given: set[str] = set()
    standing: bool = False
    """An empty `Standing:` has been passed, so a topic that comes again is a standing order."""
    chatter: list[Words] = []
    """Since its latest order."""

    def is_amended(self, head: Words) -> bool:
        """Nothing but "actually, no" has come since its latest order, so nobody else can be speaking."""
        said = (*head, *(word for words in self.chatter for word in words))
        return len(self.chatter) <= 1 and not _SECOND_THOUGHTS.isdisjoint(said)


class ThreadReader:
    def __init__(
        self,
        round: int,
        roster: Roster,
        topics: Mapping[str, list[Topic]],
        reference: Mapping[str, RuleEntry],
        story: Collection[Words],
        title: str,
        guesser: Guesser,
    ) -> None:
        """`topics` has every player's seat. `story` is the labelled lines of the log, which aren't orders."""
        self.problems: list[Remark] = []
        self.earlier_forms = 0
        self.talk: dict[str, Line] = {}
        """By seat: the first line of a post of theirs that was taken for chatter."""
        self._guesser = guesser
        self.round, self._roster, self._topics = round, roster, topics
        self._reference, self._story, self._title = reference, story, words_of(title)
        self._form: _Form | None = None
        self._latest: int | None = None
        """The round that the thread has come to."""
        self._blanks: set[str | None] | None = None
        """Within the referee's own post: whose forms it has had."""
        self._quoting: _Form | None = None
        """Within a quote: the post that it stands in, if its writer has yet to give an order."""
        self._subjects: dict[tuple[str, Words], Subject | None] = {}

    def read(self, paste: str) -> Iterator[Said]:
        opening, closing = words_of(FORMS_FOR), words_of(FORMS_END)
        for line in lines_of(paste):
            words = words_of(line.text)
            self._mind_quotes(line)
            if words[:-1] == opening and words[-1].isdecimal():
                self._reach(int(words[-1][:9]), line)
                self._form, self._blanks = None, set()
            elif words[:1] == ("total",) and all(word.isdecimal() for word in words[1:]):
                continue  # A dice bot's second line.
            elif words == closing:
                self._form = self._blanks = None
            elif header := self._roster.header(words):
                self._begin(line, header)
            elif (seat := self._roster.speaker(words)) and not self._signs_off(seat, words):
                self._form = _Form(seat, self._latest or self.round, line.number, line.quoted, unbroken=False)
            elif not self._is_story(words) and (said := self._orders(line)) is not None:
                yield from said
            elif self._form:
                self._pass_over(self._form, line, words)

    def _mind_quotes(self, line: Line) -> None:
        """What follows a quote is by whoever was quoting, and not by anyone in it."""
        form = self._form
        if line.quoted and not self._quoting and form and form.seat and not (form.echo or form.given):
            self._quoting = replace(form, chatter=[words for words in form.chatter if words])
        elif line.text and not line.quoted and self._quoting:
            self._form, self._blanks, self._quoting = self._quoting, None, None

    def _pass_over(self, form: _Form, line: Line, words: Words) -> None:
        if form.seat and words and form.round == self.round and not (form.unbroken or line.quoted):
            self.talk.setdefault(form.seat, line)
        form.unbroken = False
        form.chatter.append(words)

    def _signs_off(self, seat: str, words: Words) -> bool:
        form = self._form
        return bool(form and form.seat == seat and form.given and not self._roster.named_in(words)[1])

    def _is_story(self, words: Words) -> bool:
        title, after = words[: len(self._title)], words[len(self._title) :]
        return words in self._story or (
            title == self._title and after[:1] in (("round",), ("rounds",), ("the",))
        )

    def _begin(self, line: Line, header: Header) -> None:
        seat = header.seat
        if seat is None and not header.stranger:
            spoke = self._form and not self._form.given and self._form.seat
            seat = spoke or (next(iter(self._topics)) if len(self._topics) == 1 else None)
        if self._blanks is not None:
            self._blanks = None if seat in self._blanks else self._blanks | {seat}
        round = (self._latest or self.round) if header.round is None else header.round
        echo = line.quoted or self._blanks is not None
        self._form = _Form(seat, round, line.number, echo)
        if round > self.round or (round < self.round and not echo and self._latest == self.round):
            self._problem(
                line,
                f"This is for round {round}, not round {self.round}, so it was left out.",
            )
        elif round < self.round:
            self.earlier_forms += not echo
        elif seat is None:
            self._problem(line, "This names none of the players, so its lines were left out.")
        self._reach(round, line)

    def _reach(self, round: int, line: Line) -> None:
        """Quoting an old post doesn't take the thread back to it."""
        if round >= self.round or not line.quoted:
            self._latest = max(self._latest or 0, min(self.round, round))

    def _orders(self, line: Line) -> list[Said] | None:
        """None if the line is chatter."""
        form = self._form
        if form and form.unbroken and (form.round != self.round or form.seat is None):
            return [] if ":" in line.text else None
        if (self._latest or self.round) != self.round or (self._blanks is not None and form is None):
            return None
        if form and form.round != self.round and ":" in line.text and line.quoted == form.echo:
            return None
        if not line.quoted and self._blanks is None and self._is_a_roll(line):
            return self._rolled(line)
        within = bool(form and form.unbroken)
        for head, text in _splits(line.text, loosely=within):
            if (said := self._said(line, head, text)) is not None:
                return said
        if not line.quoted and self._blanks is None and (said := self._unlabelled(line)) is not None:
            return said
        label, colon, text = line.text.partition(":")
        if form and form.seat and within and colon and 0 < len(words_of(label)) <= _LONGEST_LABEL and text:
            titles = [*(topic.title for topic in self._topics[form.seat]), DICE, STANDING]
            nearest = " | ".join(nearest_labels(words_of(label), titles))
            self._problem(line, f"No line is called that. The nearest: {nearest}.")
            return []
        if form and form.seat and within and not form.given and not form.echo and words_of(line.text):
            self._problem(
                line, "This was taken for chatter. An order starts with its line's name and a colon."
            )
        return None

    def _is_a_roll(self, line: Line) -> bool:
        """A dice roller's result on a line of its own, whose label is the roll's name and not an order's."""
        label = plain(words_of(line.text.partition(":")[0]))
        return label not in _DICE_WORDS and is_a_result(line.text, self._reference)

    def _rolled(self, line: Line) -> list[Said]:
        form = self._form
        if not (form and form.seat and form.round == self.round) or form.echo:
            self._problem(line, _WHOSE)
            return []
        presumed = bool(form.given and form.chatter)
        return [Said(line, form.seat, DICE_LINE, line.text, False, False, form.start, presumed, guessed=True)]

    def _unlabelled(self, line: Line) -> list[Said] | None:
        """`Ram: Magpie`, `Oyelle: shoot the nearest`, `Standing: hold fire`, or a bare order in a form."""
        form = self._form if self._form and self._form.round == self.round else None
        label, colon, rest = line.text.partition(":")
        standing = bool(colon) and plain(words_of(label))[:1] == words_of(STANDING)
        named = self._roster.called(words_of(label)) if colon else None
        amended = bool(form and form.is_amended(words_of(line.text)))
        within = form and (standing or form.unbroken or amended or not (form.given or form.chatter[2:]))
        if not (seat := named or (form.seat if form and within else None)):
            return None
        text = _LEADING_IN.sub("", rest if named or standing else line.text, count=1)
        subject, text = self._guesser.order_in(seat, text) or (None, text)
        if subject is None and standing:
            titles = " | ".join(dict.fromkeys(topic.title for topic in self._topics[seat]))
            self._problem(line, f"After {STANDING}, name the line that this is for: {titles}.")
            return []
        if subject is None or (form and subject.key in form.given and not (named or standing or amended)):
            return None
        start = form.start if form and form.seat == seat else line.number
        return [Said(line, seat, subject, text, standing, False, start, guessed=True)]

    def _said(self, line: Line, head: Words, text: str) -> list[Said] | None:
        form = self._form
        standing = bool(plain(head)) and respelled(plain(head)[0], _STANDING_WORDS) in _STANDING_WORDS
        if standing:
            head = tuple(word for word in plain(head)[1:] if word not in ("order", "orders"))
            if not head and words_of(text) in ((), ("none",), ("cancel",), ("clear",)):
                return self._no_standing_orders(line, cancelled=bool(words_of(text)))
        named, rest = self._roster.named_in(head)
        subjects = {
            seat: subject
            for seat in self._topics
            if (
                subject := self._subject(seat, head) or (self._subject(seat, rest) if seat == named else None)
            )
        }
        spoken_for = form.seat if form and form.round == self.round else None
        # Only a form or a standing order can name a question that wasn't foreseen.
        if spoken_for and form and spoken_for not in subjects and (standing or form.unbroken):
            subjects |= {spoken_for: other} if (other := unforeseen(head, self._reference)) else {}
        if not subjects:
            return None
        seat = self._whose(
            subjects,
            named if named in subjects and self._subject(named, rest) else None,
            goes_on=standing or bool(form and form.is_amended(head)),
        )
        if seat is None:
            if words_of(text):
                self._problem(line, _WHOSE)
            return []
        own = form if form and form.seat == seat else None
        subject = subjects[seat]
        presumed = bool(own and own.given and own.chatter and named != seat and len(subjects) > 1)
        if own:
            standing |= (
                own.standing and own.unbroken and subject.key in own.given and subject is not DICE_LINE
            )
            own.given.add(subject.key)
            own.chatter.clear()
        echo = line.quoted or self._blanks is not None
        start = own.start if own else line.number
        return (
            [Said(line, seat, subject, text.strip(), standing, echo, start, presumed)]
            if words_of(text)
            else []
        )

    def _whose(self, subjects: dict[str, Subject], named: str | None, *, goes_on: bool) -> str | None:
        """After chatter, a line that repeats a topic may be the next poster's, so it isn't guessed."""
        form = self._form
        if form and form.seat in subjects and form.round == self.round and not (named and named != form.seat):
            assert form.seat
            if form.unbroken or goes_on or subjects[form.seat].key not in form.given:
                return form.seat
        if form and form.unbroken and not named:
            return None
        return named or (next(iter(subjects)) if len(subjects) == 1 else None)

    def _no_standing_orders(self, line: Line, *, cancelled: bool) -> list[Said]:
        form = self._form
        if not (form and form.seat):
            return []
        form.standing = True
        said = Said(line, form.seat, NO_STANDING_ORDERS, "none", True, line.quoted, form.start)
        return [said] if cancelled else []

    def _subject(self, seat: str, head: Words) -> Subject | None:
        if (seat, head) not in self._subjects:
            dice = plain(head) in _DICE_WORDS
            self._subjects[seat, head] = DICE_LINE if dice else subject_of(head, self._topics[seat])
        return self._subjects[seat, head]

    def _problem(self, line: Line, why: str) -> None:
        self.problems.append(Remark(line.number, line.text, why))


def _splits(text: str, *, loosely: bool) -> Iterator[tuple[Words, str]]:
    """Each way to read a line as a label and what follows. Within a form, the colon may be missing."""
    parts = text.split(":", _MOST_COLONS)
    for cut in range(1, len(parts)):
        yield words_of(":".join(parts[:cut])), ":".join(parts[cut:])
    if loosely:
        label, _, rest = parts[-1].strip().partition(" ")
        yield words_of(" ".join([*parts[:-1], label])), rest.lstrip("-–—= ")
