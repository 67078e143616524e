"""What a ruling is preset to, from the station and the words typed, and its one-tap outcomes."""

import re
from collections.abc import Collection
from textwrap import shorten

from msgspec import Struct

from starfray.engine.homebrew.circumstances import sighting
from starfray.engine.homebrew.models import TARGET, Check, Result
from starfray.engine.homebrew.ruling import Ruling, at_post
from starfray.engine.homebrew.vocabulary import HULL
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.state import AnyShip, AnyState
from starfray.text import capitalised, fold

_EDGE = 2
_LONGEST_NAME = 40
_WORD = re.compile(r"[^\W\d_]+")
_FIRST_PERSON = re.compile(
    r"^(?:(?:can|could) )?(?:I|we)(?:['’]ll| will)? (?:(?:try|want) to )?", re.IGNORECASE
)
_CLAUSE_END = re.compile(r"[,;:.!?](?: |$)| [(–—-]")
_LOOSE_END = re.compile(r"(?: (?:a|an|the|to|of|and|at|with|into|for|so|my|our|their|its))+$")
_RISKY = "ram overload overcharge crash sacrifice"


class Preset(Struct, frozen=True):
    label: str
    result: Result
    cues: str = ""
    """Words in an idea that suggest it."""


def gains(rules: AnyRuleSet, dice: str) -> list[Preset]:
    """The usual rewards, as far as this game has them. The first suits any idea."""
    vocabulary = rules.vocabulary
    presets = [
        Preset(
            f"+{_EDGE} to attack", Result(modify="attack", by=_EDGE), "aim lock flank line spot weak scan"
        ),
        Preset(
            f"Target −{_EDGE} to attack",
            Result(modify="attack", by=-_EDGE, to=TARGET),
            "jam blind distract bluff taunt hail trick decoy dazzle hack spoof confuse feint dodge evade",
        ),
        Preset(f"+{_EDGE} speed", Result(modify="speed", by=_EDGE), "boost faster speed burn outrun thrust"),
        Preset(
            f"{dice} damage to target",
            Result(damage=dice, to=TARGET),
            "ram shoot blast throw fling hurl mine bomb dump eject jettison smash detonate explode crash",
        ),
        Preset("Push target away", Result(push=_EDGE, to=TARGET), "push shove repel nudge"),
        Preset("Hide", Result(hide=True), "hide cloak vanish sneak"),
        Preset("Heal 1d6", Result(heal="1d6"), "heal bandage medkit revive aid"),
        Preset("Target surrenders", Result(surrender=True, to=TARGET), "surrender"),
    ]
    for gauge, cues in ("shields", "shield reroute divert recharge"), (HULL, "repair patch fix weld seal"):
        if gauge in vocabulary.gauges:
            label = f"Restore {dice} {vocabulary.gauges[gauge].label}"
            presets.append(Preset(label, Result(restore=gauge, amount=dice), cues))
    if "fire" in vocabulary.conditions:
        presets.append(Preset("Set target on fire", Result(inflict="fire", to=TARGET), "ignite torch"))
        presets.append(Preset("Put out a fire", Result(clear="fire"), "extinguish douse smother"))
    return _supported(rules, presets)


def costs(rules: AnyRuleSet, dice: str) -> list[Preset]:
    presets = [
        Preset(f"−{_EDGE} to attack", Result(modify="attack", by=-_EDGE)),
        Preset(f"{dice} damage to own ship", Result(damage=dice), _RISKY),
        Preset("Hurt for 1d4", Result(wound="1d4"), "climb crawl leap spacewalk outside"),
        Preset(f"Target +{_EDGE} to attack", Result(modify="attack", by=_EDGE, to=TARGET), "taunt bluff"),
    ]
    if "fire" in rules.vocabulary.conditions:
        presets.append(Preset("Catch fire", Result(inflict="fire")))
    return _supported(rules, presets)


def _supported(rules: AnyRuleSet, presets: list[Preset]) -> list[Preset]:
    vocabulary = rules.vocabulary
    return [
        each
        for each in presets
        if each.result.modify in (None, *rules.stats)
        and (vocabulary.damage or not each.result.damage)
        and (vocabulary.push or not each.result.push)
    ]


def proposal(rules: AnyRuleSet, state: AnyState, post: str, idea: str) -> Ruling:
    """An average check. Unless the idea is a risky one, failing costs only the action."""
    found = at_post(state, post)
    assert found
    ship, person = found
    said, vocabulary = _WORD.findall(idea.casefold()), rules.vocabulary
    skills = [str(each) for each in vocabulary.skills]
    named = (
        each for each in skills if _place_of((each, vocabulary.skills[each].casefold()), said) is not None
    )
    skill = next(named, str(vocabulary.usual_skills.get(person.station if person else "", skills[0])))
    target = _target(rules, state, ship, idea)
    rewards, risks = (
        [p for p in its if target or p.result.to != TARGET]
        for its in (gains(rules, vocabulary.usual_damage), costs(rules, vocabulary.usual_damage))
    )
    return Ruling(
        name=_name_for(idea),
        who=post,
        target=target.id if target else None,
        check=Check(skill=skill),
        success=_suggested(rewards, said) or tuple(each.result for each in rewards[:1]),
        failure=_suggested(risks, said),
    )


def _name_for(idea: str) -> str:
    """Its first clause, since a kept ruling is ordered by this name."""
    clause = _CLAUSE_END.split(_FIRST_PERSON.sub("", idea), maxsplit=1)[0]
    name = _LOOSE_END.sub("", shorten(clause, _LONGEST_NAME, placeholder=""))
    return capitalised(name) if _WORD.search(name) else "Stunt"


def _suggested(presets: list[Preset], said: list[str]) -> tuple[Result, ...]:
    """The one whose cue comes first, since an idea usually starts with its verb."""
    cued = [(place, each) for each in presets if (place := _place_of(each.cues.split(), said)) is not None]
    return (min(cued, key=lambda pair: pair[0])[1].result,) if cued else ()


def _place_of(cues: Collection[str], said: list[str]) -> int | None:
    forms = {stem + end for cue in cues for stem in (cue, cue[:-1], cue + cue[-1:]) for end in ("ing", "ed")}
    forms |= {cue + end for cue in cues for end in ("", "s", "es")}
    return next((place for place, word in enumerate(said) if word in forms), None)


def _target(rules: AnyRuleSet, state: AnyState, ship: AnyShip, idea: str) -> AnyShip | None:
    """The enemy that the idea names, or else the nearest."""
    said = fold(idea)

    def rank(enemy: AnyShip) -> tuple[int, bool, int]:
        named = len(enemy.name) if fold(enemy.name) in said else 0
        return -named, fold(enemy.design.name) not in said, sighting(rules, state, ship, enemy).distance

    return min(state.enemies(ship), key=rank, default=None)
