"""How well some loose words fit each of a topic's choices."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from starfray.by_post.clauses import Mood, Said
from starfray.by_post.rehearsal import Topic
from starfray.by_post.vocabulary import Vocabulary
from starfray.engine.state import NOBODY
from starfray.orders import words as w
from starfray.orders.words import Words, gist_of, words_of

_SHIP = "\0"


class Pattern(Struct):
    """Options that differ only in the ship that they name."""

    label: str
    gist: Words
    aimed: bool
    ships: set[str] = set()


class Fit(Struct, frozen=True):
    score: float
    """About 1 for each telling word that is matched, and for a ship that is named."""
    choice: Pattern
    ship: str
    used: dict[str, int]
    """For each stem of the label that was matched, the place of the word that matched it."""
    matched: float


class Weigher:
    def __init__(self, topics: Sequence[Topic], names: Sequence[str], vocabulary: Vocabulary) -> None:
        """`names` is every ship's, the longest first."""
        self._vocabulary = vocabulary
        self._choices: dict[tuple[str, str], list[Pattern]] = {}
        for topic in topics:
            choices: dict[str, Pattern] = {}
            for label, option in topic.options.items():
                ship = next((name for name in names if name in label), "")
                kind = label.replace(ship, _SHIP) if ship else label
                gist = gist_of(words_of(kind.replace(f"{_SHIP}'s", "")))
                choice = choices.setdefault(
                    kind, Pattern(kind, gist, topic.attack and option.target != NOBODY)
                )
                choice.ships |= {ship} - {""}
            self._choices[topic.key, topic.station] = list(choices.values())
        every = [choice for choices in self._choices.values() for choice in choices]
        self.words = {word for choice in every for word in words_of(choice.label)}
        """Those of the choices, but for ships' names."""

    def fits(
        self, said: list[Said], topics: Sequence[Topic], before: str, *, sure: bool, keen: bool = False
    ) -> list[Fit]:
        """The best choice, and those that the same words fit. `before` is the order that they amend.

        They are `sure` to be about this topic, or `keen` to be if their writer has given no other order.
        """
        choices = {c.label: c for topic in topics for c in self._choices[topic.key, topic.station]}
        every = [self._fit(choice, said, before, sure) for choice in choices.values()]
        fits = sorted(filter(None, every), key=lambda fit: -fit.score)
        if not fits:
            return []
        best, refused = fits[0], [s for s in said if s.mood is Mood.REFUSED and s.stem]
        amends = any(self.nearest(each, gist_of(words_of(before))) > 0.5 for each in refused)
        clauses = {said[place].clause for place in best.used.values()}
        short = sum(each.clause in clauses for each in said) <= 3
        enough = 0.7 if short or keen or (best.ship and any(each.ship for each in said)) else 1.2
        if best.score <= 0 or not (sure or amends or best.score + 0.15 >= enough):
            return []
        alike = [fit for fit in fits if fit.used == best.used and fit.ship == best.ship]
        settled = refused or len(best.used) == len(best.choice.gist) or _names(before, best.choice)
        return [best] if settled else alike

    def _fit(self, choice: Pattern, said: list[Said], before: str, sure: bool) -> Fit | None:
        refusal = bool(w.REFUSALS & {*choice.gist[:1]}) and (
            choice.gist[0] != "hold" or "fire" in choice.gist
        )
        part = gist_of(words_of(choice.label.partition(f"{_SHIP}'s")[2]))
        used: dict[str, int] = {}
        matched = 0.0
        for written in (
            *choice.gist,
            *(["shoot"] if choice.aimed and not w.SHOOTING & {*choice.gist} else []),
        ):
            likeness, place = 0.0, 0
            for index, each in enumerate(said):
                near = self.nearest(each, (written,)) if index not in used.values() else 0
                # A weapon is the one that is aimed at only if it comes after its ship's name.
                if written in part and self._vocabulary.likeness(each.stem, "shoot"):
                    near *= near > 0.9 and any(other.ship for other in said[:index][-3:])
                if each.mood is Mood.REFUSED and not refusal:
                    if near > 0.9 and written not in w.SHOOTING:
                        return None
                elif each.mood is not Mood.MENTIONED and near > likeness:
                    likeness, place = near, index
            if written in w.SHOOTING and not (sure or refusal or choice.aimed or choice.ships):
                likeness /= 2  # Talk of shooting is seldom about a move, such as "Press the attack".
            if likeness:
                used[written], matched = place, matched + likeness
        refuses = any(each.mood is Mood.REFUSED for each in said)
        if refusal and (choice.gist[0] not in used or (refuses and len(used) == 1)):
            return None
        ship, named = self._ship(choice, said, used, before)
        if named is None or not (used or ((sure or choice.aimed) and (named or before or refuses))):
            return None
        if (
            not choice.aimed
            and used
            and (set(used) <= set(part) or (matched <= 0.3 and choice.ships and not named))
        ):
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
        return Fit(
            score + 0.3 * (_names(before, choice) and bool(used or named)) + 0.3 * amended,
            choice,
            ship,
            used,
            matched,
        )

    def _ship(
        self, choice: Pattern, said: list[Said], used: dict[str, int], before: str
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

    def nearest(self, said: Said, stems: Collection[str]) -> float:
        if not said.stem:
            return 0
        return max((self._vocabulary.likeness(said.stem, each) for each in stems), default=0) * (
            1 - 0.45 * said.slip
        )


def _names(shown: str, choice: Pattern) -> bool:
    """An order that was shown so is for this kind of choice, and no other."""
    return "|" not in shown and bool(choice.gist) and set(choice.gist) <= set(gist_of(words_of(shown)))


def as_an_order(fits: list[Fit]) -> str:
    """A choice's label; or, where several fit alike, the words that they share, so that the captain picks."""
    best = fits[0]
    if len(fits) == 1 and (best.ship or _SHIP not in best.choice.label):
        return best.choice.label.replace(_SHIP, best.ship)
    words = [x for x in words_of(best.choice.label.replace(f"{_SHIP}'s", "")) if x not in w.FILLERS]
    shared = [word for word in words if len(fits) == 1 or w.stem(word) in best.used]
    return " ".join([*(shared or ["shoot"] * (best.choice.aimed and bool(best.used))), best.ship]).strip()
