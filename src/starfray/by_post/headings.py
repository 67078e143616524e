"""The lines that give a thread its shape: who writes, and whose form begins."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from starfray.battle.seats import Seat
from starfray.by_post.forum_dice import has_dice
from starfray.by_post.thread import without_markup
from starfray.by_post.vocabulary import respelled
from starfray.engine.state import AnyState, ship_of
from starfray.orders.words import FILLERS, Words, longest_within, without, words_of

AMENDING = frozenset(words_of("edit edited correction corrected actually update updated new revised"))
_HEADER = AMENDING | set(words_of("orders order from for of round turn r here are my"))
_DATES = words_of(
    "january february march april may june july august september october november december"
    " monday tuesday wednesday thursday friday saturday sunday"
)
_WHEN = {*words_of("today yesterday ago"), *_DATES, *(word[:3] for word in _DATES)}
_BYLINE = _WHEN | set(
    words_of("posted post by from at on am pm hour hours minute minutes day days st nd rd th")
)
_REFEREE = frozenset(words_of("gm dm referee gamemaster narrator"))
_CLOCK = r"(?<![\d:])(\d{1,2}:\d\d)(?::\d\d)?(?!\d)"
_STAMP = re.compile(
    rf"[\[(]?[\d/., -]{{0,12}}?{_CLOCK} ?(?:[ap]m)?[\])]?(?:, \w+(?: \d+ \w+)?:)? ?", re.IGNORECASE
)
_SPEAKER = re.compile(r"<([^<>]{1,80})> ?|([^:]{1,80}): ?")
_DATED = re.compile(
    rf"{_CLOCK}|\d[/.-]\d\d?[/.-]\d|\b(?:19|20)\d\d\b|\d \w+ ago\b|^post(?:ed)? by ", re.IGNORECASE
)
_CITING = re.compile(
    r"(?:.{1,120} (?:wrote|said):|originally posted by .{1,80}|quote(?: from.{1,80})?:?) ?↑?", re.I
)
_LONGEST = 200
_LONGEST_NAME = 4


class Byline(Struct, frozen=True):
    """The start of someone's reply."""

    name: Words
    clock: str = ""
    dated: bool = False
    """A forum or a chat program wrote it, so the next reply will have one too."""
    rest: str = ""
    """What they say on the same line."""

    @property
    def bot(self) -> bool:
        return self.name[-1:] in (("app",), ("bot",))

    @property
    def referee(self) -> bool:
        return bool(_REFEREE.intersection(self.name[:1] if self.name[:1] != ("the",) else self.name[1:]))


class Header(Struct, frozen=True):
    """The first line of a form."""

    name: Words
    round: int | None
    rest: str
    """What follows it on the same line."""


class Roster:
    """The players, by their own names and by those of the characters and ships that only they hold."""

    def __init__(self, players: Sequence[Seat], state: AnyState) -> None:
        self.names = {seat.id: seat.name for seat in players}
        held = {
            (name, seat.id)
            for seat in players
            for station in seat.posts
            if ship_of(station) < len(state.ships)
            for ship in [state.ships[ship_of(station)]]
            for each in (ship, *(p for p in ship.crew if p.named and station in (p.post, ship.post)))
            if (name := words_of(each.name))
        }
        holders = Counter(name for name, _ in held)
        self._seats = {name: seat for name, seat in held if holders[name] == 1}
        for written in (without_markup, str):
            self._seats |= {name: seat.id for seat in players if (name := words_of(written(seat.name)))}
        # People go by a first name or a surname, where nobody and nothing else shares it.
        shared = Counter(word for name in self._seats for word in set(name))
        taken = {word for ship in state.ships for word in words_of(ship.name)} | _HEADER | _BYLINE | FILLERS
        self._seats |= {
            (word,): seat
            for name, seat in self._seats.items()
            for word in name
            if shared[word] == 1 and word not in taken and len(word) > 2 and word.isalpha()
        }
        self._words = frozenset(word for name in self._seats for word in name)

    def called(self, name: Words) -> str:
        """The seat of the player whose name this is, as `Sam` or `Mara Quill (Sam)`; or nothing."""
        first = longest_within(name, self._seats)
        seat, rest = self._seats.get(first, ""), without(first, name)
        return seat if not rest or self._seats.get(rest[1:] if rest[0] == "as" else rest) == seat else ""

    def besides(self, seat: str) -> set[str]:
        """The words that name other players, or their characters."""
        return {name[0] for name, whose in self._seats.items() if whose != seat and len(name) == 1}

    def leading(self, words: Words) -> str:
        """The seat of the player whose name the words start with."""
        return next(filter(None, (self._seats.get(words[:length]) for length in range(8, 0, -1))), "")

    def likeliest(self, words: Words) -> str:
        """The first player whom the words mention, misspelt or not."""
        spelled = tuple(respelled(word, self._words) for word in words[:_LONGEST])
        return next(filter(None, (self.leading(spelled[i:]) for i in range(len(spelled)))), "")

    def header(self, text: str) -> Header | None:
        """`Orders from Ila for round 3`, `Ila's orders`, and the like."""
        head, _, rest = text.partition(":")
        for words, after in ((words_of(text), ""), (words_of(head), rest.strip())):
            name = longest_within(words, self._seats) if len(words) <= _LONGEST else ()
            said = " ".join(respelled(word, _HEADER) for word in without(name, words)[:_LONGEST])
            numbered = re.search(r"\b(?:round|turn|r) ([0-9]{1,9})\b", said)
            left = tuple(said.replace(numbered[0], "", 1).split() if numbered else said.split())
            odd = tuple(word for word in left if word not in _HEADER)
            stranger = left[:2] == ("orders", "from") and not name and len(odd) <= _LONGEST_NAME
            if (
                {"orders", "order"} & set(left)
                and "forms" not in words
                and (not odd or (stranger and (after or not rest)))
            ):
                return Header(name or odd, int(numbered[1]) if numbered else None, after)
        return None

    def byline(self, text: str) -> Byline | None:
        """A name with a date, a name alone, or a name that starts a line of chat."""
        if stamp := _STAMP.match(text):
            after = text[stamp.end() :]
            if speaker := _SPEAKER.match(after):
                name = words_of(speaker[1] or speaker[2])
                if len(name) <= _LONGEST_NAME or self.called(name):
                    return Byline(name, stamp[1], True, after[speaker.end() :])
            if self.leading(words_of(after)) and not self.called(words_of(after)):
                return Byline(longest_within(words_of(after)[:4], self._seats), stamp[1], True, after)
        words = words_of(text)
        known = longest_within(words, self._seats)
        others = tuple(w for w in without(known, words) if w not in _BYLINE and not w.isdecimal())
        dated = _DATED.search(text)
        if len(text) > _LONGEST or has_dice(text):
            return self._chat(text)
        if (dated or re.fullmatch(r"\|[^|:]+\|", text)) and len(others) <= _LONGEST_NAME:
            return Byline((*known, *others), (dated[1] or "") if dated else "", True)
        if not re.search(r'[!?"“”,.@]', text) or text in self.names.values():
            alone = Byline(words)
            if self.called(words) or (len(words) <= 2 and (alone.bot or alone.referee)):
                return alone
        return self._chat(text)

    def _chat(self, text: str) -> Byline | None:
        speaker = _SPEAKER.match(text)
        chat = Byline(words_of(speaker[1] or speaker[2]), rest=text[speaker.end() :]) if speaker else None
        return chat if chat and self.called(chat.name) else None


def starts_a_quote(text: str) -> bool:
    """`Ila wrote:`, which is all that is left of a quote's frame when a page is copied."""
    return bool(_CITING.fullmatch(text))


def may_be_a_name(text: str) -> bool:
    """It could be all that shows of a stranger's heading, or a rule between two replies."""
    chunks = text.split()
    titled = len(chunks) == 1 or not any(chunk[0].islower() for chunk in chunks)
    return len(chunks) <= _LONGEST_NAME and titled and not re.search(r'[.!?,"”*)]$|: ', text)
