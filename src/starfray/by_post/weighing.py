"""How well some loose words fit each of a topic's choices."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from msgspec import Struct

from starfray.by_post.clauses import Mood, Said
from starfray.by_post.rehearsal import Topic
from starfray.by_post.vocabulary import Vocabulary
from starfray.engine.state import NOBODY
from starfray.orders import words as w
from starfray.orders.words import Words, gist_of, words_of

_SHIP = "\0"
_APART = 0.6
"""What a word counts for in another clause than the one that it would go with."""
_SHORT = 4
"""In words that matter. So few have little else to be about than an order."""


class Pattern(Struct):
    """Options that differ only in the ship that they name."""

    label: str
    gist: Words
    aimed: bool
    ships: set[str] = set()
    reachable: set[str] = set()

    @property
    def idle(self) -> bool:
        """It is the choice to do none of the others."""
        return self.gist[:1] in (("not",), ("no",), ("just",)) or self.gist == ("hold", "fire")


class Fit(Struct, frozen=True):
    score: float
    """About 1 for each telling word that is matched, and for a ship that is named."""
    choice: Pattern
    ship: str
    used: dict[str, int]
    """For each stem of the label that was matched, the place of the word that matched it."""
    clause: int | None
    """The one that says most for it."""


class Weigher:
    def __init__(self, topics: Sequence[Topic], names: Sequence[str], vocabulary: Vocabulary) -> None:
        """`names` is every ship's, the longest first."""
        self._vocabulary = vocabulary
        self._choices: dict[tuple[str, str], list[Pattern]] = {}
        for topic in topics:
            choices: dict[str, Pattern] = {}
            for label, option in topic.options.items():
                if label in vocabulary.explained:
                    continue  # It is what is left when no words fit.
                ship = next((name for name in names if name in label), "")
                kind = label.replace(ship, _SHIP) if ship else label
                gist = gist_of(words_of(kind.replace(f"{_SHIP}'s", "")))
                aimed = option.target != NOBODY if topic.attack else bool(ship and w.SHOOTING & {*gist})
                aimed &= not option.id.startswith("action:")  # Talk of shooting doesn't order homebrew.
                choice = choices.setdefault(kind, Pattern(kind, gist, aimed))
                choice.ships |= {ship} - {""}
                choice.reachable |= set() if option.unavailable else {ship}
            self._choices[topic.key, topic.station] = list(choices.values())
        every = [choice for choices in self._choices.values() for choice in choices]
        self.words = {word for choice in every for word in words_of(choice.label)}
        """Those of the choices, but for ships' names."""
        self._phrases = {x.gist for x in every if len(x.gist) > 1 and not x.ships}

    def fits(self, said: list[Said], topics: Sequence[Topic], before: str, *, sure: bool) -> list[Fit]:
        """The best choice, and those that the same words fit. `before` is the order that they amend.

        They are `sure` to be about this topic if its name was given.
        """
        choices = {c.label: c for topic in topics for c in self._choices[topic.key, topic.station]}.values()
        short = sure or sum(each.mood is not Mood.MENTIONED for each in said) <= _SHORT
        subject = {*gist_of(words_of(topics[0].title))} | {c.gist[0] for c in choices if c.ships and c.gist}
        subject = {"shoot"} if topics[0].attack else subject
        every = [
            self._idle(choice, said, subject) or self._fit(choice, said, sentence, before, sure, short)
            for sentence in sorted({each.sentence for each in said}, reverse=True)
            for choice in choices
        ]
        fits = sorted(filter(None, every), key=lambda fit: -fit.score)
        if not fits or fits[0].score < (0.01 if sure else 0.5 if short else 0.68):
            return []
        best = fits[0]
        alike = {fit.choice.label: fit for fit in fits if (fit.used, fit.ship) == (best.used, best.ship)}
        stems = {stem for choice in choices for stem in choice.gist}
        refused = any(each.mood is Mood.REFUSED and self.nearest(each, stems) > 0.5 for each in said)
        settled = (
            refused
            or len(best.used) == len(best.choice.gist)
            or _follows(before, best.choice)
            or _names(before, best.choice)
        )
        return [best] if settled or best.choice.idle else list(alike.values())

    def _idle(self, choice: Pattern, said: list[Said], subject: set[str]) -> Fit | None:
        """`Don't shoot` or `no spells`: the whole topic is refused, and not just one ship."""
        if not choice.idle:
            return None
        spared = {
            each.clause for each in said if each.ship not in ("", w.NEAREST) and each.mood is Mood.REFUSED
        }
        for index, each in enumerate(said):
            denied = each.mood is Mood.REFUSED and any(x.stems[:1] == ("no",) for x in said[:index][-3:])
            if denied and each.clause not in spared and self.nearest(each, subject) > 0.5:
                return Fit(1.2 * each.weight, choice, "", {choice.gist[0]: index}, each.clause)
        return None

    def _fit(
        self, choice: Pattern, said: list[Said], sentence: int, before: str, sure: bool, short: bool
    ) -> Fit | None:
        matches = self._matches(choice, said, sentence)
        used = {written: index for written, (index, _) in matches.items()}
        refused = [each for each in said if each.mood is Mood.REFUSED]
        unmatched = {*choice.gist} - {*used} - w.SHOOTING
        if any(self.nearest(each, unmatched) > 0.5 for each in refused) and not choice.idle:
            return None
        head = gist_of(words_of(choice.label.partition(",")[0]))
        part = gist_of(words_of(choice.label.partition(f"{_SHIP}'s")[2]))
        declines = choice.idle or (choice.gist[:1] == ("stop",) and len(choice.gist) > 1)
        if declines and (choice.gist[0] not in used or (len(used) == 1 and (refused or not short))):
            return None
        if declines and len({said[place].clause for place in used.values()}) > 1:
            return None
        if used and not choice.aimed and ({*used}.isdisjoint(head) or {*used} <= {*part}):
            return None
        anchor = max(matches.values(), key=lambda match: match[1], default=(-1, 0))[0]
        ship, named = self._ship(choice, said, anchor, before)
        # With its weapon refused, a shot that was ordered goes on with another.
        amends = choice.aimed and any(self.nearest(x, gist_of(words_of(before))) > 0.5 for x in refused)
        if named is None or not (used or amends or (sure and choice.aimed and (before or refused)) or named):
            return None
        score = sum(likeness for _, likeness in matches.values())
        score += sum(
            0.3 if then - first == 1 else 0.05 * (then > first) for first, then in pairwise(used.values())
        )
        score += 0.4 * all(each in used and said[used[each]].stems[0] == each for each in choice.gist or "?")
        if {*used} <= {*w.SHOOTING, *part} and not (part and len(used) > 1) and not (named or short):
            score /= 2  # Players talk of shooting without ordering it.
        if not (choice.aimed or score > 0.35 or short or _follows(before, choice)):
            return None
        score += named * (1 if choice.aimed else 0.7) + 0.9 * (amends and not used)
        score += 0.5 * _follows(before, choice) * (1 if used else 0.6) + 0.2 * (sure and choice.aimed)
        missed = sum(map(self._vocabulary.weight, {*choice.gist} - {*used}))
        return Fit(score - 0.05 * min(missed, 3), choice, ship, used, said[anchor].clause if used else None)

    def _matches(self, choice: Pattern, said: list[Said], sentence: int) -> dict[str, tuple[int, float]]:
        """For each stem of the label: the place of the sentence's nearest word, and how much that counts."""
        wanted = [(i, x) for i, x in enumerate(said) if x.mood is Mood.WANTED]
        part = gist_of(words_of(choice.label.partition(f"{_SHIP}'s")[2]))
        taken = self._taken(said, choice)
        stems = (*choice.gist, *["shoot"] * (choice.aimed and not w.SHOOTING & {*choice.gist}))
        pairs = []
        for written in stems:
            for index, each in wanted:
                # Another sentence can only say which part of the ship is meant, in its very word.
                exact = written in part and each.stems[:1] == (written,) and (each.spoken or each.weight == 1)
                if index in taken or not (each.sentence == sentence or exact):
                    continue
                near = self.nearest(each, (written,))
                # A weapon is the one that is aimed at only if it comes after its ship's name.
                if written in part and self.nearest(each, ("shoot",)):
                    near *= near > 0.9 and any(x.ship or x.stems[:1] == ("their",) for x in said[:index][-3:])
                near += 0.01 * (each.stems[:1] == (written,) and near > 0)
                pairs += [(near, index, written)] if near else []
        pairs.sort(key=lambda pair: -pair[0])
        if pairs and "," not in choice.label:
            main = said[pairs[0][1]].clause
            pairs = [(near * (1 if said[i].clause == main else _APART), i, x) for near, i, x in pairs]
        found: dict[str, tuple[int, float]] = {}
        for near, index, written in sorted(pairs, key=lambda pair: -pair[0]):
            if written not in found and all(index != place for place, _ in found.values()):
                found[written] = index, near
        return {written: found[written] for written in stems if written in found}

    def _taken(self, said: list[Said], choice: Pattern) -> set[int]:
        """The places of words that spell out another choice's whole label, and so speak for no other."""
        stems = tuple("".join(each.stems[:1]) for each in said)
        others = (x for x in self._phrases if not {*x} <= {*choice.gist})
        return {i for x in others if (at := w.place_of(x, stems)) is not None for i in range(at, at + len(x))}

    def _ship(self, choice: Pattern, said: list[Said], anchor: int, before: str) -> tuple[str, float | None]:
        """The ship for a choice, and how surely the words name it: None if they name one that it hasn't."""
        if not choice.ships:
            return "", 0
        ships = [(index, each) for index, each in enumerate(said) if each.ship]
        clause = said[anchor].clause if anchor >= 0 else None
        ships.sort(key=lambda x: (x[1].clause != clause, -x[1].weight, x[0] < anchor, abs(x[0] - anchor)))
        if wanted := next((each for _, each in ships if each.mood is Mood.WANTED), None):
            if wanted.ship not in {*choice.ships, w.NEAREST, w.WEAKEST}:
                return "", None
            return wanted.ship, wanted.weight * (1 if clause in (None, wanted.clause) else _APART)
        left = choice.ships - {each.ship for _, each in ships if each.mood is Mood.REFUSED}
        implied = sorted((x for x in left if x in before), key=len, reverse=True)
        implied = [
            *(each.ship for _, each in ships),
            *implied,
            *next((x for x in (left, left & choice.reachable) if len(x) == 1), ()),
        ]
        return next((each for each in implied if each in left), ""), 0

    def nearest(self, said: Said, stems: Collection[str]) -> float:
        best = 0.0
        for word in said.stems:
            for each in stems:
                best = max(best, self._vocabulary.likeness(word, each))
        return said.weight * best


def _names(shown: str, choice: Pattern) -> bool:
    """An order that was shown so is for this kind of choice, and no other."""
    return "|" not in shown and bool(choice.gist) and set(choice.gist) <= set(gist_of(words_of(shown)))


def _follows(shown: str, choice: Pattern) -> bool:
    """A correction keeps the weapon and changes the ship, or changes one word of a longer label."""
    if choice.ships:
        return _names(shown, choice)
    earlier = gist_of(words_of(shown))
    return len(earlier) == len(choice.gist) > 2 and sum(map(str.__ne__, earlier, choice.gist)) == 1


def as_an_order(fits: list[Fit]) -> str:
    """A choice's label; or, where several fit alike, the words that they share, so that the captain picks."""
    best = fits[0]
    if len(fits) == 1 and (best.ship or _SHIP not in best.choice.label):
        return best.choice.label.replace(_SHIP, best.ship)
    words = [x for x in words_of(best.choice.label.replace(f"{_SHIP}'s", "")) if x not in w.FILLERS]
    shared = [word for word in words if len(fits) == 1 or w.stem(word) in best.used]
    return " ".join([*(shared or ["shoot"] * (best.choice.aimed and bool(best.used))), best.ship]).strip()
