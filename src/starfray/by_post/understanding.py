"""Reading the words of one order, as far as they can be checked before the round is played."""

import re
from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from starfray.by_post.rehearsal import Topic
from starfray.by_post.synonyms import ELSE, SECOND_THOUGHTS, THEN, Vocabulary, with_plain_fallbacks
from starfray.engine.questions import MAX_WORDS, Option
from starfray.engine.state import AnyState, Status, ship_of
from starfray.errors import IllegalError
from starfray.geometry.paths import abbreviate, spell_out
from starfray.names import quoted
from starfray.orders import words as w
from starfray.orders.words import Words, words_of
from starfray.storage.correspondence import Choice, Order

CAPTAINS_CHOICE = "captain's choice"
PICK_OF = "the captain's pick of "
MOST_WISHES = 12
_LONGEST_WISH = 16

_CAPTAIN = {
    w.CAPTAIN,
    *map(words_of, (CAPTAINS_CHOICE, "captains choice", "auto", "any", "whatever", "default")),
}
_NOTHING = {w.NOTHING, ("none",), ("no",), ("pass",)}
_LEGS = {"forward": "f", "ahead": "f", "straight": "f", "back": "b", "left": "l", "right": "r"}
_NUMBER = re.compile(r"-?[0-9]{1,6}")
_COMPASS = re.compile(r"(north|south)?(east|west)?|[ns]?[ew]?")
_ASIDE = re.compile(r"\([^()]*\)")
_AFTERTHOUGHT = re.compile(r"[.!] | [-–—] |,? (?:because|since|lol|haha)\b", re.IGNORECASE)
_MOST_SHOWN = 3


def ship_names(seen: AnyState) -> set[Words]:
    return {words_of(ship.name) for ship in seen.ships if ship.status is not Status.UNKNOWN} - {()}


def path_in(words: Words) -> str | None:
    letters = [_LEGS.get(word, word) for word in words if word not in ("move", "turn", "go", "and")]
    try:
        return spell_out(" ".join(letters)) or None
    except IllegalError:
        return None


def place_in(words: Words) -> tuple[int, int, str] | None:
    """`to 4,12 facing north-east`."""
    x, y, *rest = [*(word for word in words if word not in ("move", "go", "to", "facing", "face")), "", ""]
    facing = "".join(rest)
    if _NUMBER.fullmatch(x) and _NUMBER.fullmatch(y) and _COMPASS.fullmatch(facing):
        return int(x), int(y), facing
    return None


def number_in(words: Words) -> int | None:
    return int(words[0]) if len(words) == 1 and _NUMBER.fullmatch(words[0]) else None


def reading(order: Order) -> str:
    wishes = ", then ".join(", else ".join(wish.shown for wish in step) for step in order.steps)
    return f"{wishes}: {quoted(order.explained)}" if order.explained not in ("", order.text) else wishes


class Reader:
    """Reads orders on one topic. With no topics, the question wasn't foreseen and any words are kept."""

    def __init__(self, title: str, topics: Sequence[Topic], seen: AnyState) -> None:
        side = seen.ships[ship_of(topics[0].post)].side if topics else None
        self._title = title
        self._kind = topics[0].kind if topics else ""
        self._aimed = any(topic.attack for topic in topics)
        self._options = list({o.label: o for topic in topics for o in topic.options.values()}.values())
        self._ships = ship_names(seen)
        self._gone = {words_of(s.name): s for s in seen.ships if not s.active and s.name}
        self._enemies = [words_of(ship.name) for ship in seen.in_fight() if ship.side != side]
        labels = [*(words_of(option.label) for option in self._options), *self._ships]
        self._known = w.FILLERS | w.SHOOTING | {word for label in labels for word in label}
        self._known |= {w.NEAREST, w.WEAKEST, *w.CAPTAIN, "choice"}
        self._targets = {w.NEAREST, w.WEAKEST, "closest", *chain(*self._ships)} - w.FILLERS
        speakers = {word for topic in topics for word in words_of(topic.who)}
        self._vocabulary = Vocabulary(self._known, speakers, moving=self._kind == "plot")
        phrases = (
            w.with_commas(text) for text in (*(o.label for o in self._options), *(s.name for s in seen.ships))
        )
        written = [each for each in phrases if not {*ELSE, THEN, ","}.isdisjoint(each)]
        self._unsplit = {*written, *(tuple(word for word in each if word != ",") for each in written)}

    def read(self, text: str) -> tuple[Order, list[str]]:
        """The order, and what is wrong with it. Words that fit nothing are kept, in case they come to."""
        if len(text) > MAX_WORDS:
            return Order(self._title, text[:MAX_WORDS], (), False), [
                f"An order is at most {MAX_WORDS} characters."
            ]
        if self._kind == "say" and words_of(text) not in _CAPTAIN:
            return Order(self._title, text, ((Choice(words_of(text), quoted(text)),),), explained=text), []
        order, faults = self._read(text)
        if faults and _ASIDE.search(text) and not (plainer := self._read(_ASIDE.sub(" ", text)))[1]:
            return plainer
        if faults and (first := self._before_chatter(text)) and not (plainer := self._read(first))[1]:
            return plainer
        choice, colon, explained = text.partition(":")
        if faults and colon and not (plainer := self._read(choice))[1]:
            return replace(plainer[0], text=text, explained=explained.strip()), []
        return order, faults

    def fits(self, text: str) -> bool:
        """Every word goes to name a choice."""
        steps = self._steps(text)
        wishes = [words for step in steps for words in step]
        return 0 < len(wishes) <= MOST_WISHES and all(map(self._fitting, wishes))

    def _before_chatter(self, text: str) -> str:
        """The first sentence, if what follows could be neither another choice nor a condition."""
        first, *rest = _AFTERTHOUGHT.split(text, maxsplit=1)
        after = set(words_of(" ".join(rest))) - w.FILLERS
        return first if after and after.isdisjoint(self._known | SECOND_THOUGHTS) else ""

    def _read(self, text: str) -> tuple[Order, list[str]]:
        steps = self._steps(text)
        if not 0 < sum(map(len, steps)) <= MOST_WISHES:
            return Order(self._title, text, (), False), [f"Give from 1 to {MOST_WISHES} choices on a line."]
        read = [[self._wish(words, text) for words in step] for step in steps]
        faults = [fault for step in read for _, fault in step if fault]
        wishes = tuple(tuple(wish for wish, _ in step) for step in read)
        return Order(self._title, text, wishes, not faults), faults

    def _steps(self, text: str) -> list[list[Words]]:
        whole = words_of(text)
        if THEN in whole and ELSE.isdisjoint(whole) and self._fitting(whole):
            return [[whole]]
        return self._split(with_plain_fallbacks(w.with_commas(text), self._targets, aimed=self._aimed))

    def _split(self, words: Words) -> list[list[Words]]:
        kept: set[int] = set()
        for phrase in self._unsplit:
            for start in range(len(words)):
                if words[start : start + len(phrase)] == phrase:
                    kept.update(range(start, start + len(phrase)))
        steps: list[list[Words]] = []
        wish: list[str] = []
        fallback = False
        for index, word in enumerate((*words, THEN)):
            breaks = index not in kept and (
                word in ELSE or word == THEN or (word == "," and self._kind == "several")
            )
            if not breaks:
                wish += [word] if word != "," else []
                continue
            if wish:
                steps += [] if fallback and steps else [[]]
                steps[-1].append(tuple(wish))
                wish, fallback = [], False
            fallback |= word in ELSE
        return steps

    def _wish(self, words: Words, text: str) -> tuple[Choice, str]:
        if fitting := self._fitting(words):
            return fitting, ""
        wish, spelled = Choice(words, quoted(_as_written(words, text))), self._readings(words)[-1]
        if not self._kind:
            return wish, ""
        if gone := self._gone.get(w.longest_within(spelled, self._ships)):
            return wish, f"{gone.name} is {gone.status}."
        nearest = w.nearest_labels(spelled, (option.label for option in self._options))
        advice = f"The nearest: {' | '.join(nearest)}." if nearest else "Give a number."
        return wish, f"{wish.shown} isn't among the choices. {advice}"

    def _fitting(self, words: Words) -> Choice | None:
        for attempt in self._readings(words):
            if attempt in _CAPTAIN and not any(words_of(option.label) == attempt for option in self._options):
                return Choice(w.CAPTAIN, CAPTAINS_CHOICE)
            if shown := self._shown(attempt):
                return Choice(attempt, shown)
        return Choice(w.NOTHING, "nothing") if self._kind == "several" and words in _NOTHING else None

    def _readings(self, words: Words) -> list[Words]:
        looser = self._vocabulary.readings(words) if len(words) <= _LONGEST_WISH else ()
        return list(dict.fromkeys((words, *filter(None, looser))))

    def _shown(self, words: Words) -> str:
        """What the words are taken to mean, or nothing."""
        if self._kind == "plot" and (path := path_in(words)):
            return abbreviate(path)
        if self._kind == "plot" and (place := place_in(words)):
            return f"to {place[0]},{place[1]}" + (f" facing {place[2]}" if place[2] else "")
        if self._kind == "amount" and (number := number_in(words)) is not None:
            return str(number)
        if found := w.fitting(words, self._options, self._ships):
            return _either(found)
        for rank in {w.NEAREST, w.WEAKEST}.intersection(words):
            rest = tuple(word for word in words if word != rank and word not in w.BESIDE_A_RANK)
            if any(w.fitting((*rest, *enemy), self._options, self._ships) for enemy in self._enemies[:1]):
                return " ".join(words)
        return ""


def _as_written(words: Words, text: str) -> str:
    """The stretch of the text that these words came from, with its capitals and apostrophes."""
    chunks = text.split()
    owners = [index for index, chunk in enumerate(chunks) for _ in words_of(chunk)]
    start = w.place_of(words, tuple(word for chunk in chunks for word in words_of(chunk)))
    if start is None:
        return " ".join(words)
    return " ".join(chunks[owners[start] : owners[start + len(words) - 1] + 1]).rstrip(",;.")


def _either(options: list[Option]) -> str:
    if len(options) == 1:
        return options[0].label
    labels = [option.label for option in options[:_MOST_SHOWN]] + ["…"] * (len(options) > _MOST_SHOWN)
    return PICK_OF + " | ".join(labels)
