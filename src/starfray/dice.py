"""Dice notation as these games write it, and dice that are a hash of a key."""

import re
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b

from msgspec import Struct

from starfray.errors import InputError
from starfray.names import quoted

MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_NUMBER = 1_000_000
_MAX_LENGTH = 200
# 24 dice of 10,000 sides use 319 of a digest's 512 bits, which leaves no measurable bias.
_DICE_PER_DIGEST = 24
_from_bytes = int.from_bytes

_SPELLINGS = str.maketrans({"×": "x", "*": "x", "−": "-", "–": "-", "÷": "/"})
_TERM = re.compile(r"([+-])(?:([0-9]*)d([0-9]+|%)|([0-9]+))(?:x([0-9]+))?")
_BRACKETED = re.compile(r"\(([^()]+)\)(?:x([0-9]+))?")
_DIVIDED = re.compile(r"(.+)/([0-9]+)")


class Dice(Struct, frozen=True):
    """A parsed expression: (each face times its factor, plus `constant`) over `divisor`, rounded down."""

    text: str
    sides: tuple[int, ...]
    factors: tuple[int, ...]
    constant: int
    divisor: int
    factor: int | None
    """What every face is multiplied by, or None if they differ. Only then is their sum not enough."""

    def total(self, faces: Sequence[int]) -> int:
        if self.factor is not None:
            return self.total_of_sum(sum(faces))
        weighted = sum(face * factor for face, factor in zip(faces, self.factors, strict=True))
        return (weighted + self.constant) // self.divisor

    def total_of_sum(self, natural: int) -> int:
        return (natural * (self.factor or 0) + self.constant) // self.divisor

    def throw(self, key: str) -> tuple[int, ...]:
        """The faces for `key`: the same in every process, and unrelated to those of any other key."""
        faces = []
        bits = 0
        for index, sides in enumerate(self.sides):
            if not index % _DICE_PER_DIGEST:
                bits = _from_bytes(blake2b(f"{key}|{index}".encode()).digest())
            bits, face = divmod(bits, sides)
            faces.append(face + 1)
        return tuple(faces)

    def roll(self, key: str) -> tuple[int, int]:
        """The sum of `throw`'s faces and their total. Most rolls are of one die, which takes a short cut."""
        if len(self.sides) == 1:
            face = _from_bytes(blake2b(f"{key}|0".encode()).digest()) % self.sides[0] + 1
            return face, (face * self.factors[0] + self.constant) // self.divisor
        faces = self.throw(key)
        return sum(faces), self.total(faces)


@lru_cache(maxsize=4096)
def mean(expression: str) -> float:
    """The average total, before any rounding down."""
    dice = parse(expression)
    weighted = sum((sides + 1) / 2 * factor for sides, factor in zip(dice.sides, dice.factors, strict=True))
    return (weighted + dice.constant) / dice.divisor


@lru_cache(maxsize=4096)
def parse(expression: str) -> Dice:
    """Read `6d10x2`, `1D8`, `d%`, `2d6 + 3`, `(2d6+3)×2`, `4d8/2` or a plain number."""
    try:
        return _parse(expression)
    except ValueError as error:
        raise InputError(f"can't roll {quoted(expression)}: {error}.") from None


def _parse(expression: str) -> Dice:
    if len(expression) > _MAX_LENGTH:
        raise ValueError(f"the limit is {_MAX_LENGTH} characters")
    if re.search(r"[0-9%]\s+[0-9]", expression):
        raise ValueError("two numbers stand side by side; put +, - or x between them")
    text = body = "".join(expression.lower().translate(_SPELLINGS).split())
    divisor = times = 1
    if divided := _DIVIDED.fullmatch(body):
        body, divisor = divided[1], _number(divided[2], "a divisor", MAX_NUMBER)
    if bracketed := _BRACKETED.fullmatch(body):
        body, times = bracketed[1], _number(bracketed[2] or "1", "a multiplier", MAX_DICE)
    terms = _terms(body)
    if len(terms) > 1 and ((terms[-1][5] and not terms[0][5]) or (divided and not bracketed)):
        raise ValueError("it isn't clear what is multiplied or divided; use brackets, as in (2d6+3)x2")

    sides: list[int] = []
    factors: list[int] = []
    constant = 0
    for sign, count, die, number, multiplier in (term.groups() for term in terms):
        factor = times * _number(multiplier or "1", "a multiplier", MAX_DICE) * (-1 if sign == "-" else 1)
        if die is None:
            constant += factor * _number(number, "a number", MAX_NUMBER, least=0)
            continue
        thrown = _number(count or "1", "the number of dice", MAX_DICE)
        sides += [100 if die == "%" else _number(die, "the number of sides", MAX_SIDES)] * thrown
        factors += [factor] * thrown
    if len(sides) > MAX_DICE:
        raise ValueError(f"the limit is {MAX_DICE:,} dice")
    shared = None if len(set(factors)) > 1 else next(iter(factors), 1)
    text = re.sub(r"(?<![0-9])d", "1d", text).replace("%", "100")
    return Dice(text, tuple(sides), tuple(factors), constant, divisor, shared)


def _terms(body: str) -> list[re.Match[str]]:
    signed = body if body.startswith(("+", "-")) else f"+{body}"
    terms = list(_TERM.finditer(signed))
    if "".join(term[0] for term in terms) != signed:
        raise ValueError("write dice like 2d6, 1d20+8, 6d10x2 or d%")
    return terms


def _number(digits: str, what: str, most: int, least: int = 1) -> int:
    if not least <= int(digits) <= most:
        raise ValueError(f"{what} must be from {least} to {most:,}")
    return int(digits)
