"""Players' everyday words, put into the words that the choices use."""

import re
from collections.abc import Collection, Iterator

from starfray.orders import words as w
from starfray.orders.words import Words, words_of

ELSE = frozenset({"else", "otherwise", "or"})
THEN = "then"
PADDING = frozenset(
    words_of(
        "start begin keep continue try let lets s m am going gonna want just now again still first"
        " use using get go him her them this that round time turn"
        " anyone anything anybody whoever whatever guy"
    )
)
"""Words that say nothing about which choice is meant, unless a choice has them."""
SECOND_THOUGHTS = frozenset(words_of("no not don never but wait actually instead unless if only except"))

_ALIKE = tuple(
    map(
        words_of,
        (
            "repair patch fix mend work",
            "shoot aim blast hit",
            "front ahead forward fore",
            "rear back aft astern",
            "shields screens deflectors",
            "evade defensively dodge jink evasive",
            "run flee escape",
            "surrender yield",
            "race dash",
            "medpac heal treat",
            "jump hyperspace",
        ),
    )
)
"""A word that no choice has stands for the first of its kind that one has."""
_OTHERWISE_SAID = {
    "closest": w.NEAREST,
    **{name: str(n) for n, name in enumerate(words_of("one two three four five six seven eight nine"), 1)},
}
_IDIOMS = (
    (r"(?:run|get) away|get (?:us )?out of here", "run"),
    (r"(?:most|worst) (?:damaged|hurt|wounded)", w.WEAKEST),
    (r"(?:cease|hold your) fire|stop (?:firing|shooting)", "hold fire"),
    (r"patch up", "patch"),
    (r"evasive (?:action|maneuvers|manoeuvres)", "evasive"),
    (r"open fire|go for|take out|take a shot at|finish off", "shoot"),
)
_PURSUIT = re.compile(
    r"\b(?:(?:full speed|fly|head|move|straight|go|get|stay) )*"
    r"(?:chase|pursue|follow|approach|towards?|head for|closer? (?:in )?(?:to|on|with))\b"
)
_ENDINGS = ("s", "es", "ing", "ed")

_WHO = r"(?:(?:it|he|she|they|that|this|i|we) )?(?:(?:is|are|am|re|m) )?(?:(?:still|already) )?"
_CAN = rf"if {_WHO}(?:can|possible|able)(?! t\b| not\b)"
_CANNOT = rf"failing that|if {_WHO}(?:can t|cannot|can not|fails|not possible|impossible|not)"
_IN_REACH = r"(?:in|within) (?:range|reach|arc)"
_A_TARGET = rf"if {_WHO}(?:{_IN_REACH}|bears|alive|there|not dead|not destroyed)"
_NO_TARGET = rf"if {_WHO}(?:not {_IN_REACH}|out of (?:range|reach|arc)|too far(?: away)?|dead|destroyed|gone)"
_CONDITION = re.compile(
    rf"\b(?:(?P<target>{_A_TARGET})|{_NO_TARGET}|(?P<can>{_CAN})|(?P<cannot>{_CANNOT}))\b(?: ,)?(?: then\b)?"
)
_OF_REACH = frozenset({"range", "reach", "arc", "far", "bears"})


def with_plain_fallbacks(words: Words, targets: Collection[str], *, aimed: bool) -> Words:
    """`A if I can, or B if he is dead` as `A or B`, since an order that can't be followed falls back anyway.

    Any other condition stays, to be reported. `targets` is the words that can name a ship.
    `aimed` says that the choices are shots, which can't be had out of range.
    """
    text = " ".join(words)

    def plainly(condition: re.Match[str]) -> str:
        before, after = text[: condition.start()].split(), text[condition.end() :].split()
        ends = not after or after[0] in ELSE
        wishes = re.split(rf"\b(?:{'|'.join(ELSE)})\b", " ".join(before or after))
        holds = condition["can"] or condition["target"]
        about = wishes[0] if not before else wishes[-1] if holds else " ".join(before)
        if not (condition["can"] or condition["cannot"] or any(word in targets for word in about.split())):
            return condition[0]
        if not aimed and not _OF_REACH.isdisjoint(condition[0].split()):
            return condition[0]
        if holds:
            return "" if ends or not before else condition[0]
        if ends:
            return "" if before and len(wishes) > 1 else condition[0]
        return "else" if before else condition[0]

    return tuple(_CONDITION.sub(plainly, text).split())


class Vocabulary:
    """The words of one topic's choices."""

    def __init__(self, known: frozenset[str], speakers: Collection[str], *, moving: bool) -> None:
        """`speakers` is the words in the names of those who act, for orders in the third person."""
        self._known, self._speakers, self._moving = known, speakers, moving

    def readings(self, words: Words) -> Iterator[Words]:
        """Ever looser."""
        text = " ".join(words)
        if self._moving:
            text = _PURSUIT.sub("go after", text)
        for idiom, plain in _IDIOMS:
            text = re.sub(rf"\b(?:{idiom})\b", plain, text)
        if THEN in self._known:
            text = re.sub(r"\bfirst(?: then)?\b", THEN, re.sub(r"\b(?:shoot|attack)\b", "fire", text))
        words = tuple(text.split())
        if not {w.NEAREST, w.WEAKEST, "closest"}.isdisjoint(words):
            words = tuple(word for word in words if word not in w.BESIDE_A_RANK)
        spelled = tuple(word for word in map(self._spelled, words) if word in self._known or self._says(word))
        yield spelled
        yield tuple(word for word in spelled if word not in PADDING)

    def _says(self, word: str) -> bool:
        return word not in PADDING and word not in self._speakers

    def _spelled(self, word: str) -> str:
        for form in (word, *_stems(word)):
            if form in self._known or not self._says(form):
                return form
            if alike := next((kind for kind in _ALIKE if form in kind), ()):
                return next((each for each in alike if each in self._known), form)
        return _OTHERWISE_SAID.get(word) or w.respelled(word, self._known)


def _stems(word: str) -> Iterator[str]:
    """What `plotting`, `firing` or `shoots` may be a form of."""
    for ending in _ENDINGS:
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 2:
            yield from (stem, f"{stem}e", *([stem[:-1]] if stem[-1] == stem[-2] else ()))
