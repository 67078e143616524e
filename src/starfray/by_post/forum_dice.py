"""Dice that were rolled on the forum: reading them, and finding the roll that each is for.

Every roller shows an expression and then some numbers. Whatever its layout, the faces are those of the
numbers with which the arithmetic comes out.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from starfray.battle.typed_dice import EnterDice, read_faces
from starfray.dice import Dice, parse
from starfray.engine.reference import RollKind
from starfray.errors import IllegalError, InputError
from starfray.orders.words import FILLERS, Words, words_of
from starfray.storage.correspondence import ForumRoll
from starfray.text import quoted

Purpose = Callable[[Words, tuple[int, ...]], ForumRoll]
"""From a roll's label and the sides of its dice: what and whom it is for, as a roll with no numbers."""

MOST_ROLLS = 40
EXAMPLE = "attack 15, damage 3 5, d20 12"

_LONGEST = 2000
_IDLE = FILLERS | set(
    words_of("roll rolls rolled rolling dice die then natural nat got request reason result 🎲")
)
_DIE = r"(?:[0-9]{1,3}|\b)d[0-9]{1,3}(?![0-9])"
_FACES = r"[(\[][0-9, +]{1,400}[)\]]"
_TAG = r"\[[a-z ]{1,20}\]"
_THROWN = rf"{_DIE}(?:k[hl]?[0-9]*)?(?: ?{_FACES})?"
_EXPRESSION = re.compile(
    rf"(?<![0-9]){_THROWN}(?:(?: ?{_TAG})? ?[-+x*/] ?(?:{_THROWN}|[0-9]{{1,4}}))*+", re.I
)
_JOINING = "results?|rolls?|rolled|dice|total|with|of|and|gets?|a"
_NUMBERS = re.compile(rf"(?:{_TAG}|[\W0-9]|\b(?:{_JOINING})\b|x(?= ?[0-9]))*(?<=[0-9])[)\]]*", re.IGNORECASE)
_ONLY_NUMBERS = re.compile(rf"(?:\bd[0-9]+ results?|[\W0-9]|\b(?:{_JOINING})\b)++", re.IGNORECASE)
_TOTAL_FIRST = re.compile(r"\b(?:rolled|rolls|got) (?:an? )?([0-9]{1,6}) (?:using|on|with) (?:an? )?$", re.I)
_AGAINST = re.compile(r"\b(?:vs|versus|against)\.? (?:[a-z]{2} ?)?[0-9]+", re.IGNORECASE)
_REWRITES = (
    (r"[−–]|\+ ?-", "-"),
    (r"×", "x"),
    (
        rf"({_DIE}(?:[-+][0-9]{{1,4}})?) (?!(?:{_JOINING})\b)(?:for |to )?([a-z ]{{1,30}}?)(?::| and gets)",
        r"\2 \1:",
    ),
    (rf"\bd[0-9]+ (?=results?\b)|(?<=\[){_DIE} ?= ?", ""),  # The dice are named again beside their faces.
    (rf"\b([0-9]{{1,6}}) ?[⟵←] ?({_FACES}) ?({_DIE}(?: ?[-+] ?[0-9]{{1,4}})*)", r"\3 \2 = \1"),
)
_CLAUSES = re.compile(r"(?<=[;.!] )|(?:(?<=, )|(?<= and ))(?![0-9]+(?:$|[^ 0-9]| [0-9]))")
_FACES_IN_PROSE = re.compile(
    r"(?:(?:^\W*|[:=(] ?|\b(?:roll\w*|nat|natural|got|an?|is|was|for|hit|attack|damage|dmg|dice) )"
    r"|(?:^|:)\W*(?!fire|shoot|target)[a-z]{3,}(?: up| phase| check| load)? (?=[0-9][0-9, ]*(?:and )?\W*$))"
    r"([0-9]{1,3}(?:(?:,? | and )[0-9]{1,3}(?! [a-z]{2}))*)\b(?!:)",
    re.IGNORECASE,
)
_IN_LETTERS = re.compile(r"\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twe\w+|\w+teen)\b")
_ROLLING = frozenset(words_of("roll rolls rolled nat natural dice die 🎲"))
_RUN_TOGETHER = re.compile(
    r"(= ?)([0-9]{2,9})(d[0-9]{1,3}[^a-z(\[]{0,20}[(\[]([0-9, +]{1,400}))", re.IGNORECASE
)


class Results(Struct, frozen=True):
    """The rolls on a line."""

    rolls: tuple[ForumRoll, ...]
    words: str
    """All else that it says."""
    doubt: str
    unnamed: str
    """A label that is no roll's name."""


def continues_a_roll(text: str) -> bool:
    """`Total: 19`, on a line of its own."""
    return len(text) <= _LONGEST and bool(_ONLY_NUMBERS.fullmatch(text))


def has_dice(text: str) -> bool:
    return bool(re.search(_DIE, text, re.IGNORECASE))


def results_in(text: str, purpose: Purpose) -> Results:
    """A roller's words, which hold dice notation. With a `doubt`, the rolls are only the likeliest."""
    if len(text) > _LONGEST:
        return Results((), "", f"A line with dice is at most {_LONGEST:,} characters.", "")
    for pattern, plainer in _REWRITES:
        text = re.sub(pattern, plainer, text, flags=re.IGNORECASE)
    text = _AGAINST.sub("", _RUN_TOGETHER.sub(_parted, text))
    found, at = list(_EXPRESSION.finditer(text)), 0
    if len(found) > MOST_ROLLS:
        return Results((), "", f"A line has at most {MOST_ROLLS} rolls.", "")
    labels: list[str] = []
    thrown: list[tuple[str, str]] = []
    for match, end in zip(found, [*(each.start() for each in found[1:]), len(text)], strict=False):
        label, numbers = text[at : match.start()], _NUMBERS.match(text, match.end(), end)
        if (
            labels
            and not telling_words(labels[-1])
            and (split := re.match(r"(.*?)(?:[,;|]| and )(.*)", label))
        ):
            labels[-1], label = f"{labels[-1]} {split[1]}", split[2]
        shown, at = (numbers[0], numbers.end()) if numbers else ("", match.end())
        if total := _TOTAL_FIRST.search(label):
            label, shown = label[: total.start()], f"{shown} = {total[1]}"
        labels.append(label)
        thrown.append((match[0], shown))
    labels[-1:] = [" ".join([*labels[-1:], text[at:]])]
    rolls: list[ForumRoll] = []
    doubts, unnamed = [], ""
    for label, (written, shown) in zip(labels, thrown, strict=False):
        sides, faces, doubt = _faces(written, shown)
        # What they are for is said next to the dice, or else anywhere in the label, or at its start.
        last = re.split(r"(?:[.!?]|[0-9][,;]) (?=\W*\w)", label)[-1]
        parts = (last.rpartition(":")[0], last, label, label.partition(":")[0])
        found_for = {part: purpose(telling_words(part), sides) for part in set(parts)}
        meant = next((found_for[x] for x in parts if found_for[x].purpose), found_for[label])
        if rolls and not meant.who:
            meant = replace(meant, station=rolls[-1].station, who=rolls[-1].who)
        rolls += [replace(meant, dice=_notation(sides), numbers=faces)] if faces else []
        doubts += [doubt] if doubt else []
        unnamed = unnamed or ("" if meant.purpose or meant.who else " ".join(telling_words(label)))
    told = [
        roll
        for label in labels
        if (x := re.match(r".*[0-9][,;.]", label))
        for roll in rolls_in_prose(x[0], purpose)[0] or ()
    ]
    rolls[:0] = told
    if told or re.search(r"(?:^|[-+=:(]) ?[0-9]|\b(?:so|is) [0-9]", text[at:]):
        doubts.append("It has more numbers than its dice account for.")
    return Results(tuple(rolls), " ".join(labels), next(iter(doubts), ""), unnamed)


def _parted(run: re.Match[str]) -> str:
    """In `= 206d10 ⇒ (…)`, the faces show how many of the digits belong to the next roll."""
    count = str(len(re.findall("[0-9]+", run[4])))
    return f"{run[1]}{run[2].removesuffix(count)} {count}{run[3]}" if run[2].endswith(count) else run[0]


def telling_words(label: str) -> Words:
    return tuple(word for word in words_of(label) if word not in _IDLE and not word.isdecimal())


def _numbers(text: str) -> list[int]:
    return [int(each[:9]) for each in re.findall("[0-9]+", text)]


def _notation(sides: tuple[int, ...]) -> str:
    return "+".join(f"{len(list(run))}d{each}" for each, run in groupby(sides))


def _possible(dice: Dice, faces: Sequence[int]) -> bool:
    try:
        return bool(read_faces(dice.text, faces))
    except IllegalError:
        return False


def _faces(written: str, shown: str) -> tuple[tuple[int, ...], tuple[int, ...], str]:
    """The dice's sides; their faces, or the sum of those; and any doubt."""
    expression = re.sub(rf"{_FACES}|{_TAG}", "", written, flags=re.IGNORECASE)
    if "k" in expression.lower():
        return (), (), "It keeps only some of its dice. Give the ones that count."
    try:
        dice = parse(expression)
    except InputError as error:
        return (), (), str(error).capitalize()
    beside = _numbers(" ".join(re.findall(_FACES, written)))
    numbers = beside + _numbers(shown)
    modifiers = Counter(_numbers(re.sub(_DIE, "", expression, flags=re.IGNORECASE)))
    if not numbers:
        return dice.sides, (), f"It shows no result for {dice.text}."
    if len(numbers) == 1 and modifiers and not beside:
        return dice.sides, *_from_one_number(dice, numbers[0], shown)
    likeliest: tuple[int, ...] = ()
    for start, count in ((0, len(dice.sides)), (1, len(dice.sides)), (0, 1)):
        faces, others = numbers[start : start + count], numbers[:start] + numbers[start + count :]
        if len(faces) == count and _possible(dice, faces):
            total = abs(dice.total(faces) if count == len(dice.sides) else dice.total_of_sum(faces[0]))
            extra = set(Counter(others) - modifiers)
            stated = others[-1:] == [total] or others[:start] == [total]
            if extra <= {total, sum(faces)} and (stated or not (extra or start or "=" in shown.strip("= "))):
                return dice.sides, tuple(faces), ""
            likeliest = likeliest or (tuple(faces) if count == len(dice.sides) or not numbers[2:] else ())
    return dice.sides, likeliest, f"Its numbers don't add up for {dice.text}."


def _from_one_number(dice: Dice, number: int, shown: str) -> tuple[tuple[int, ...], str]:
    """Dice with a modifier show one number, which is either their total or what they came up."""
    sums = range(len(dice.sides), sum(dice.sides) + 1) if dice.factor and len(dice.sides) <= 100 else ()
    natural = tuple(each for each in sums if dice.total_of_sum(each) == number)
    as_faces = (number,) if _possible(dice, [number]) else ()
    if len(natural) == 1 and (
        not as_faces or re.search(r"= ?[0-9]|total|result|^\)\[", shown, re.IGNORECASE)
    ):
        return natural, ""
    if not (natural or as_faces):
        return (), f"{dice.text} can't come to {number}."
    likeliest = (as_faces if re.search(r"[(\[][0-9]", shown) else ()) or natural[:1] or as_faces
    return likeliest, f"It isn't clear whether {number} is with the modifier or without."


def typed_rolls(text: str, purpose: Purpose) -> tuple[ForumRoll, ...]:
    """A form's dice: each is what it is for, or its dice, or both, and then its faces. Raises InputError."""
    rolls = tuple(_typed_rolls(text[:_LONGEST], purpose)) if words_of(text) != ("none",) else ()
    if len(rolls) > MOST_ROLLS or len(text) > _LONGEST:
        raise InputError(f"Give at most {MOST_ROLLS} rolls for a round.")
    return rolls


def _typed_rolls(text: str, purpose: Purpose) -> Iterator[ForumRoll]:
    for part in re.split(
        rf"[,;] ?(?={_DIE}|[^\W\d])|(?<=[0-9]) (?=[^\W\d]{{3}}[^:]*$)", text, flags=re.IGNORECASE
    ):
        plain = re.fullmatch(
            rf"([^0-9]*?)(?:({_DIE})[ :=]+)?([0-9]{{1,9}}(?:[ ,]+[0-9]{{1,9}})*)\.?", part, re.I
        )
        if not (plain or has_dice(part)) or (plain and not (plain[2] or telling_words(plain[1]))):
            raise InputError(
                f"Say what each roll is for and what its dice show, without modifiers: {EXAMPLE}."
            )
        if not plain:
            results = results_in(part, purpose)
            if results.doubt or results.unnamed:
                raise InputError(results.doubt or f"No roll is called {quoted(results.unnamed)}.")
            yield from results.rolls
            continue
        sides, numbers = parse(plain[2]).sides if plain[2] else (), _numbers(plain[3])
        meant = purpose(telling_words(plain[1]), sides)
        if not meant.purpose and set(telling_words(plain[1])) - set(words_of(meant.who if sides else "")):
            raise InputError(
                f"No roll is called {quoted(plain[1].strip())}. Use a name from the form, or the dice."
            )
        count = len(sides) if sides and len(numbers) % len(sides) == 0 else len(numbers)
        for faces in (numbers[i : i + count] for i in range(0, len(numbers), count)):
            try:
                read = read_faces(plain[2], faces) if sides else faces
                yield replace(meant, dice=_notation(sides), numbers=tuple(read))
            except IllegalError as error:
                raise InputError(f"{quoted(plain[2])}: {error}") from None


def rolls_in_prose(text: str, purpose: Purpose) -> tuple[tuple[ForumRoll, ...] | None, str]:
    """The likeliest, in `I rolled a 17 to hit` or `attack 21 (15+6)`, and the clauses that tell of none.

    None if there are no others.
    """
    rolls, rest, told = [], [], False
    for clause in _CLAUSES.split(text[:_LONGEST]):
        found = re.search(r"\b([0-9]{1,3}) ?[-+] ?[0-9]", clause) or _FACES_IN_PROSE.search(clause)
        # The 2 of `Attack: Shrike 2` belongs to the word before it, which is no roll's name.
        named = found and re.match(r":\W*(?!an? |got |is |was |for |nat|roll)[a-z]", found[0], re.IGNORECASE)
        meant = purpose(telling_words(found[0] if named else clause), ()) if found else None
        if found and meant and (meant.purpose or _ROLLING.intersection(words_of(clause))):
            told, numbers = True, tuple(_numbers(found[1]))
            if meant.purpose or 0 < numbers[0] <= 20:
                rolls.append(replace(meant, dice="" if meant.purpose else "1d20", numbers=numbers))
            # What follows may name a ship: "a 17 to hit TIE 2".
            rest += re.findall(r".*[a-z] [A-Z].*", clause[found.end() :])
        else:
            told |= bool(_ROLLING.intersection(words_of(clause)) and _IN_LETTERS.search(clause))
            rest.append(clause)
    return (tuple(rolls), "".join(rest)) if told else (None, text)


def roll_for(question: EnterDice, kind: RollKind, rolls: Sequence[ForumRoll]) -> ForumRoll | None:
    """The first that fits, of those that name their purpose, and then of the rest."""
    for roll in sorted(rolls, key=lambda roll: (not roll.purpose, not roll.station)):
        theirs = not roll.station or all(map(str.__eq__, roll.station.split("."), question.post.split(".")))
        if roll.purpose not in ("", question.cited, kind) or not theirs:
            continue
        if roll.dice and parse(roll.dice).sides != parse(question.dice).sides:
            continue
        try:
            read_faces(question.dice, roll.numbers)
        except IllegalError:
            continue
        return roll
    return None


def in_words(rolls: Sequence[ForumRoll]) -> str:
    return ", ".join(" ".join(filter(None, (r.who, r.purpose, r.dice, *map(str, r.numbers)))) for r in rolls)
