"""Whether a player's line could bear on an order, and the likeliest order that it gives.

Nothing here is ever obeyed until the referee has accepted it, so it may be as loose as it likes.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress

from msgspec import Struct

from starfray.by_post.clauses import ClauseReader, Mood, Said
from starfray.by_post.form_reading import FormReader, Label
from starfray.by_post.rehearsal import Topic
from starfray.engine.state import NOBODY, Status, ship_of
from starfray.errors import IllegalError
from starfray.orders import words as w
from starfray.orders.reading import CAPTAINS_CHOICE, meaning
from starfray.orders.words import Words, gist_of, words_of
from starfray.storage.correspondence import Given, Order

_CORRECTING = re.compile(
    r"\b(?:actually|edit(?:ed)?|correction|scratch that|belay that|make (?:that|it)|no,? wait|wait,? no"
    r"|i meant?|(?:on )?second thoughts?|change of plans?|changed? my mind|never ?mind|nvm)\b",
    re.IGNORECASE,
)
_CHANGING = re.compile(
    r"\b(?:instead|rather|switch\w*|swap\w*|chang\w+|cancel\w*|oops|typo|only|other)\b", re.I
)
_HEDGING = re.compile(
    r"\b(?:if|unless|otherwise|else|except|until|provided|assuming|wait|kidding|jk|reroll\w*|captain|whatever"
    r"|ignore|abort|belay|retract|stand down|disregard|scrap|strike that"
    r"|same|likewise|both|ditto|again|above|(?:next|last|previous) (?:round|turn))\b|[❌🚫⛔]",
    re.IGNORECASE,
)
_INTENDING = re.compile(
    r"^\W*(?:then|also|and)\b|\b(?:(?:i|we)(?:['’]ll| will| want)|let['’]s|gonna"
    r"|going to|me too|him|['’]em)\b",
    re.I,
)
_DENYING = re.compile(r"\b(?:no|nope|nah|not|never|dont|forget|maybe|but|or)\b|n['’]t\b", re.IGNORECASE)
_FALLING_BACK = re.compile(
    r"\b(?:or else|(?<!something )else|otherwise|failing that|if not|or)\b"
    r"|(?<=[,;.(] )(?:but |and )?if [^,.;]{0,80}?"
    r"(?:dead|gone|destroyed|out of|can['’]?t|not|n['’]t|dies|down)[^,.;]{0,80}?(?:,| then)",
    re.IGNORECASE,
)
_TAKING_BACK = re.compile(r"\b(?:scratch|belay|cancel|ignore|disregard) (?:that|the|my)\b", re.IGNORECASE)
_AS_BEFORE = re.compile(r"\b(?:same (?:as|again|thing|orders?|plan)|ditto|as before)\b", re.IGNORECASE)
_FOR_GOOD = re.compile(r"\b(?:always|from now on|every (?:round|turn)|standing order|until further)", re.I)
_LEFT_TO_CAPTAIN = re.compile(
    r"\b(?:capt\w+|whatever|you (?:decide|choose|pick)|up to you|auto\w*|npc me)\b", re.I
)
_LEG = r"(?:\b[fblr] ?[0-9]+|\b(?:forward|ahead|back|left|right) [0-9]+)\b"
_PATH = re.compile(
    rf"{_LEG}(?:(?:[ ,]|then|and|turn|go)*{_LEG})*|-?\b[0-9]{1, 3}, ?-?[0-9]{1, 2}\b(?: facing [a-z-]+)?",
    re.I,
)
_SHIP = "\0"
_SHORT = 8
"""In words. A short line has less to be about than an order."""
_LONGEST = 2000


class _Choice(Struct):
    """Options that differ only in the ship that they name."""

    label: str
    gist: Words
    aimed: bool
    ships: set[str] = set()


class _Fit(Struct, frozen=True):
    score: float
    choice: _Choice
    ship: str
    used: dict[str, int]
    """For each stem of the label that was matched, the place of the word that matched it."""
    matched: float


class Proposer:
    """For one player. `orders` is always those that they have given so far, by key."""

    def __init__(self, reader: FormReader, last_round: Mapping[str, Order]) -> None:
        self._reader, self._vocabulary, self._last_round = reader, reader.vocabulary, last_round
        names = sorted((ship.name for ship in reader.ships), key=len, reverse=True)
        self._choices: dict[tuple[str, str], list[_Choice]] = {}
        for topic in reader.topics:
            choices: dict[str, _Choice] = {}
            for label, option in topic.options.items():
                ship = next((name for name in names if name in label), "")
                kind = label.replace(ship, _SHIP) if ship else label
                gist = gist_of(words_of(kind.replace(f"{_SHIP}'s", "")))
                choice = choices.setdefault(
                    kind, _Choice(kind, gist, topic.attack and option.target != NOBODY)
                )
                choice.ships |= {ship} - {""}
            self._choices[topic.key, topic.station] = list(choices.values())
        every = [choice for choices in self._choices.values() for choice in choices]
        own = {ship_of(topic.station) for topic in reader.topics}
        sides = {ship.side for ship in reader.ships if ship.id in own}
        enemies = [each for each in reader.ships if each.side not in sides and each.status is Status.ACTIVE]
        self._enemies = [each.name for each in enemies]
        known = {word for choice in every for word in words_of(choice.label)}
        known |= {word for topic in reader.topics for word in words_of(topic.title)}
        self._cues = set(gist_of(known))
        self._cues |= {"shoot"} if any(topic.attack for topic in reader.topics) else set()
        self._cues |= {x for name in self._enemies for x in gist_of(words_of(name)) if not x.isdecimal()}
        self._clauses = ClauseReader(enemies, names, known, self._vocabulary)

    def bears(self, text: str, orders: Mapping[str, Order]) -> bool:
        """It hedges, or speaks of the choices in words that their orders don't already have."""
        words = words_of(text)
        if (
            any(each.search(text) for each in (_CORRECTING, _CHANGING, _HEDGING, _PATH))
            or len(text) > _LONGEST
        ):
            return bool(self._cues)
        if _INTENDING.search(text) and len(words) <= _SHORT * (1 if orders else 3):
            return bool(self._cues)
        if (
            _DENYING.search(text)
            and orders
            and (len(words) <= _SHORT or {"that", "it", "order"} & set(words))
        ):
            return True
        shown = " ".join(f"{order.title} {meaning(order)}" for order in orders.values())
        # Where the captain is to pick, naming one of the picks would narrow the order.
        firsts = [step[0] for order in orders.values() for step in order.steps]
        ordered = {
            x for each in firsts for x in gist_of(each.words if "|" in each.shown else words_of(each.shown))
        }
        ordered |= {x for order in orders.values() for x in gist_of(words_of(order.title))}
        ordered |= {"shoot"} if ordered & w.SHOOTING and "hold" not in ordered else set()
        weight = 0.0
        for said in self._clauses.read(text):
            if said.ship:
                weight += said.mood is Mood.REFUSED or said.ship not in shown
            elif said.stem != "no" and (said.mood is Mood.REFUSED or not self._nearest(said, ordered)):
                weight += max(self._nearest(said, self._cues), 0.5 * self._vocabulary.is_an_action(said.stem))
        return weight >= (0.5 if orders or len(words) > _SHORT else 0.2)

    def is_about_an_enemy(self, text: str) -> bool:
        """It starts with an enemy's name, as the label of that ship's roll would."""
        words = tuple(word for word in words_of(text) if word != "the")
        return bool(w.ships_at(words, [words_of(name) for name in self._enemies])[0])

    def corrects(self, text: str) -> bool:
        return bool(_CORRECTING.search(text) or _CHANGING.search(text) or _DENYING.search(text))

    def propose(self, text: str, speakers: Collection[str], orders: Mapping[str, Order]) -> tuple[Given, ...]:
        proposed: dict[tuple[str, bool], Given] = {}
        orders = dict(orders)
        for part in self._reader.parts(text[:_LONGEST]):
            label, rest = self._reader.label(part, loosely=True)
            standing = label.standing or bool(_FOR_GOOD.search(rest))
            for passage in _CORRECTING.split(rest):
                for stations, words in self._by_person(passage, label, speakers):
                    for topics, order in self._orders(words, label, stations, orders):
                        with suppress(IllegalError):
                            for given in self._reader.give(topics, order, standing):
                                proposed[given.key, standing] = given
                                orders = {k: v for k, v in orders.items() if k != given.key}
                                orders |= {given.key: given.order} if given.order else {}
        if not proposed and orders and _TAKING_BACK.search(text):
            key = list(orders)[-1]
            topics = [each for each in self._reader.topics if key in (each.key, f"{each.key}@{each.station}")]
            return self._reader.give(topics, CAPTAINS_CHOICE) if topics else ()
        if not proposed and _AS_BEFORE.search(text):
            keys = {topic.key for topic in self._reader.label(text)[0].topics or self._reader.topics}
            return tuple(Given(k, v) for k, v in self._last_round.items() if k.partition("@")[0] in keys)
        return tuple(proposed.values())

    def _by_person(
        self, text: str, label: Label, speakers: Collection[str]
    ) -> Iterator[tuple[Collection[str], str]]:
        """`Dex takes one and Oyelle the other` is a passage for each."""
        everyone = {topic.station for topic in self._reader.topics}
        passages: list[tuple[set[str], list[str]]] = [(set(), [])]
        for chunk in text.split():
            named = set(self._reader.stations(gist_of(words_of(chunk))))
            if named and named != everyone and not words_of(chunk)[0].isdecimal():
                if passages[-1][0] and gist_of(words_of(" ".join(passages[-1][1]))):
                    passages.append((set(), []))
                passages[-1][0].update(named)
            else:
                passages[-1][1].append(chunk)
        for stations, chunks in passages:
            yield stations or label.stations or speakers, " ".join(chunks)

    def _orders(
        self, text: str, label: Label, stations: Collection[str], orders: Mapping[str, Order]
    ) -> Iterator[tuple[Sequence[Topic], str]]:
        """For each topic that the words speak of: its people, and an order in the words of a form."""
        theirs = [topic for topic in self._reader.topics if not stations or topic.station in stations]
        subjects = {key: [t for t in theirs if t.key == key] for key in dict.fromkeys(t.key for t in theirs)}
        named = next((topic.key for topic in label.topics if topic.key in subjects), "")
        if self._reader.vocabulary.explained and named:
            for each in self._reader.vocabulary.explained:
                if words_of(text)[: len(words_of(each))] == words_of(each) and text[len(each) :].strip(
                    " ,.-–—"
                ):
                    yield subjects[named], f"{each}: {text[len(each) :].strip(' ,.:-–—')}"
                    return
        text = re.sub(r"[\w ]+ or [\w ]+,? (?=whichever|whoever)", "", text[:200]) + text[200:]
        path = next((x for x in _PATH.finditer(text) if named or re.search("[fb]|ahead|,", x[0], re.I)), None)
        if moves := path and next((its for its in subjects.values() if its[0].kind == "plot"), None):
            yield subjects.pop(moves[0].key), path[0]
            text, named = _PATH.sub(",", text), "" if named == moves[0].key else named
        first, *others = [
            self._clauses.read(each) for each in _FALLING_BACK.split(text) if words_of(each)
        ] or [[]]
        if named and subjects[named][0].kind == "amount":
            yield from ((subjects[named], number) for number in re.findall("[0-9]+", text)[:1])
            return
        if "other" in words_of(text):
            shown = " ".join(map(meaning, orders.values()))
            left = [name for name in self._enemies if name not in shown]
            first += [Said("", left[0], Mood.WANTED, 0)] if len(left) == 1 and orders else []
        found: dict[str, list[str]] = {}
        if named and _LEFT_TO_CAPTAIN.search(_FALLING_BACK.split(text)[0]) and not any(s.ship for s in first):
            found[named], first = [CAPTAINS_CHOICE], []
        while best := self._best(first, subjects, named, orders, found):
            key, fits = best
            found.setdefault(key, []).append(_written(fits))
            used, named = set(fits[0].used.values()), ""
            first = [Said("", "", s.mood, s.clause) if i in used else s for i, s in enumerate(first)]
            for said in others:
                if fallback := self._fits(said, subjects[key], _written(fits), sure=True):
                    found[key][-1] += f", else {_written(fallback)}"
                    others = [each for each in others if each is not said]
        if not found and others:
            yield from self._orders(_FALLING_BACK.split(text, maxsplit=1)[1], label, stations, orders)
        yield from ((subjects[key], ", then ".join(steps)) for key, steps in found.items())

    def _best(
        self,
        said: list[Said],
        subjects: Mapping[str, list[Topic]],
        named: str,
        orders: Mapping[str, Order],
        found: Mapping[str, list[str]],
    ) -> tuple[str, list[_Fit]] | None:
        """The topic that the words fit best, with its best choices. One that is `named` comes first."""
        candidates = []
        for key, topics in subjects.items():
            if key in found and (topics[0].kind != "several" or found[key][3:]):
                continue
            keys = (key, *(f"{key}@{topic.station}" for topic in topics))
            before = next((orders[k].steps[0][0].shown for k in keys if k in orders and orders[k].steps), "")
            fits = self._fits(said, topics, before, sure=key == named, keen=not orders)
            if fits and (not found or fits[0].matched >= 0.75):
                latest = any(each in keys for each in list(orders)[-1:])
                leaning = 0.3 * any(topic.usual for topic in topics) + 0.1 * latest + 9 * (key == named)
                candidates.append((fits[0].score + leaning, key, fits))
        return max(candidates, key=lambda each: each[0])[1:] if candidates else None

    def _fits(
        self, said: list[Said], topics: Sequence[Topic], before: str, *, sure: bool, keen: bool = False
    ) -> list[_Fit]:
        """The best choice, and those that the same words fit. `before` is the order that they amend.

        They are `sure` to be about this topic, or `keen` to be if their writer has given no other order.
        """
        choices = {c.label: c for topic in topics for c in self._choices[topic.key, topic.station]}
        every = [self._fit(choice, said, before, sure) for choice in choices.values()]
        fits = sorted(filter(None, every), key=lambda fit: -fit.score)
        if not fits:
            return []
        best, refused = fits[0], [s for s in said if s.mood is Mood.REFUSED and s.stem]
        amends = any(self._nearest(each, gist_of(words_of(before))) > 0.5 for each in refused)
        clauses = {said[place].clause for place in best.used.values()}
        short = sum(each.clause in clauses for each in said) <= 3
        enough = 0.7 if short or keen or (best.ship and any(each.ship for each in said)) else 1.2
        if best.score <= 0 or not (sure or amends or best.score + 0.15 >= enough):
            return []
        alike = [fit for fit in fits if fit.used == best.used and fit.ship == best.ship]
        settled = refused or len(best.used) == len(best.choice.gist) or _names(before, best.choice)
        return [best] if settled else alike

    def _fit(self, choice: _Choice, said: list[Said], before: str, sure: bool) -> _Fit | None:
        refusal = bool(w.REFUSALS & {*choice.gist[:1]}) and (
            choice.gist[0] != "hold" or "fire" in choice.gist
        )
        used: dict[str, int] = {}
        matched = 0.0
        for written in (
            *choice.gist,
            *(["shoot"] if choice.aimed and not w.SHOOTING & {*choice.gist} else []),
        ):
            likeness, place = 0.0, 0
            for index, each in enumerate(said):
                near = self._nearest(each, (written,)) if index not in used.values() else 0
                if each.mood is Mood.REFUSED and not refusal:
                    if near > 0.9 and written not in w.SHOOTING:
                        return None
                elif each.mood is not Mood.MENTIONED and near > likeness:
                    likeness, place = near, index
            if likeness:
                used[written], matched = place, matched + likeness
        refuses = any(each.mood is Mood.REFUSED for each in said)
        if refusal and (choice.gist[0] not in used or (refuses and len(used) == 1)):
            return None
        ship, named = self._ship(choice, said, used, before)
        if named is None or not (used or ((sure or choice.aimed) and (named or before or refuses))):
            return None
        missed = sum(self._vocabulary.weight(each) for each in choice.gist if each not in used)
        in_order = list(used.values()) == sorted(used.values())
        score = (
            matched
            + named * (1 if choice.aimed and used else 0.85 if choice.aimed else 0.75)
            - 0.1 * min(missed, 2)
            + 0.02 * in_order
        )
        amended = refuses and choice.aimed and not used
        return _Fit(
            score + 0.3 * (_names(before, choice) and bool(used or named)) + 0.3 * amended,
            choice,
            ship,
            used,
            matched,
        )

    def _ship(
        self, choice: _Choice, said: list[Said], used: dict[str, int], before: str
    ) -> tuple[str, bool | None]:
        """The ship for a choice, and whether the words name it: None if they name one that it hasn't."""
        if not choice.ships:
            return "", False
        anchor = next(iter(used.values()), 0)
        clause = said[anchor].clause if said else 0
        ships = [(index, each) for index, each in enumerate(said) if each.ship]
        ships.sort(key=lambda pair: (pair[1].clause != clause, pair[0] < anchor, abs(pair[0] - anchor)))
        refused = {each.ship for _, each in ships if each.mood is Mood.REFUSED}
        if wanted := [each.ship for _, each in ships if each.mood is Mood.WANTED]:
            return (wanted[0], True) if wanted[0] in {*choice.ships, w.NEAREST, w.WEAKEST} else ("", None)
        left = choice.ships - refused
        implied = [each.ship for _, each in ships] + sorted(
            (x for x in left if x in before), key=len, reverse=True
        )
        implied += list(left) if refused and len(left) == 1 else []
        return next((each for each in implied if each in left), ""), False

    def _nearest(self, said: Said, stems: Collection[str]) -> float:
        if not said.stem:
            return 0
        return max((self._vocabulary.likeness(said.stem, each) for each in stems), default=0) * (
            1 - 0.45 * said.slip
        )


def _names(shown: str, choice: _Choice) -> bool:
    """An order that was shown so is for this kind of choice, and no other."""
    return "|" not in shown and bool(choice.gist) and set(choice.gist) <= set(gist_of(words_of(shown)))


def _written(fits: list[_Fit]) -> str:
    """A choice's label; or, where several fit alike, the words that they share, so that the captain picks."""
    best = fits[0]
    if len(fits) == 1 and (best.ship or _SHIP not in best.choice.label):
        return best.choice.label.replace(_SHIP, best.ship)
    words = [x for x in words_of(best.choice.label.replace(f"{_SHIP}'s", "")) if x not in w.FILLERS]
    shared = [word for word in words if len(fits) == 1 or w.stem(word) in best.used]
    return " ".join([*(shared or ["shoot"] * (best.choice.aimed and bool(best.used))), best.ship]).strip()
