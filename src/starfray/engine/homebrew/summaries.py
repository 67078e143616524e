"""What an action, trait or table does, in plain words."""

from collections.abc import Sequence

from starfray.engine.homebrew.models import (
    SELF,
    TARGET,
    Action,
    Check,
    Moment,
    RefereeTable,
    Result,
    Trait,
    When,
    Word,
)
from starfray.engine.homebrew.words import words_of
from starfray.engine.ruleset import AnyRuleSet
from starfray.text import capitalised, counted, listed

_MOMENTS = {
    Moment.HIT: "on a hit",
    Moment.CRITICAL: "on a critical hit",
    Moment.MISS: "on a miss",
    Moment.BEING_HIT: "on being hit",
    Moment.ROUND: "at the start of a round",
    Moment.DESTROYED: "when destroyed",
}


def summary(rules: AnyRuleSet, thing: Action | Trait | RefereeTable) -> str:
    """Sentences, for sheets, cards and the reference."""
    match thing:
        case Action():
            stations = [_label(rules, Word.STATION, each) for each in thing.stations]
            terms = [
                "a free action" if thing.free else "an action",
                f"for the {' or '.join(stations)}" if stations else "",
                f"on an {thing.target}" if thing.target else "",
                f"within {thing.range}" if thing.range is not None else "",
                _when(rules, thing.when),
            ]
            limits = [
                f"{counted(thing.uses, 'use')} a battle" if thing.uses else "",
                f"{counted(thing.recharge, 'round')} between uses" if thing.recharge else "",
            ]
            parts = [
                " ".join(filter(None, terms)),
                what_it_does(rules, thing),
                ", ".join(filter(None, limits)),
            ]
        case Trait():
            bonuses = listed(
                f"{by:+} to {_label(rules, Word.STAT, stat)}" for stat, by in thing.modifiers.items()
            )
            when, parts = _when(rules, thing.when), []
            if thing.modifiers:
                parts.append(f"{bonuses} {when}".strip())
            if thing.on:
                often = f", {thing.chance}% of the time" if thing.chance < 100 else ""
                parts.append(
                    f"{_MOMENTS[thing.on]} {when}".strip() + f"{often}: {results_text(rules, thing.results)}"
                )
                parts.append(f"{counted(thing.uses, 'time')} a battle" if thing.uses else "")
        case RefereeTable():
            parts = [f"roll {thing.dice or f'1d{thing.tops[-1]}'}"] + [
                f"up to {top}: "
                + ": ".join(
                    filter(None, [row.text.rstrip("."), results_text(rules, row.results)]) or ["nothing"]
                )
                for top, row in zip(thing.tops, thing.rows, strict=True)
            ]
    return " ".join(f"{capitalised(part)}." for part in parts if part)


def what_it_does(rules: AnyRuleSet, action: Action) -> str:
    parts = [results_text(rules, action.results)]
    if action.check:
        parts.append(
            _check(rules, action.check)
            + (f": {results_text(rules, action.success)}" if action.success else "")
        )
        parts.append(f"if it fails, {results_text(rules, action.failure)}" if action.failure else "")
    return "; ".join(filter(None, parts))


def results_text(rules: AnyRuleSet, results: Sequence[Result]) -> str:
    return ", ".join(_result(rules, each) for each in results)


def _result(rules: AnyRuleSet, result: Result) -> str:
    whom = {SELF: "this ship", TARGET: "the target"}.get(result.to, result.to)
    if result.within is not None:
        whom = f"{result.only or 'all ships'} within {result.within} of {whom}"
    for_whom = "" if result.to == SELF and result.within is None else f" for {whom}"
    lasting = counted(result.rounds, "round")
    who = _label(rules, Word.PERSON, result.who) if result.who else ""
    if result.kind in ("wound", "heal") and not who:
        who = "the worst hurt" if result.heal else "the user" if result.to == SELF else "someone"
    texts = {
        "damage": f"{result.damage} damage to {whom}"
        + (f", ignoring {listed(result.ignores)}" if result.ignores else ""),
        "wound": f"wounds {who} for {result.wound}" + for_whom.replace(" for", " aboard", 1),
        "heal": f"heals {who} for {result.heal}" + for_whom.replace(" for", " aboard", 1),
        "restore": ("drains " if str(result.amount)[0] == "-" else "restores ")
        + f"{str(result.amount).lstrip('-')} {_label(rules, Word.GAUGE, result.restore)}{for_whom}",
        "modify": f"{result.by or 0:+} to {_label(rules, Word.STAT, result.modify)}"
        + (" against the target" if result.against_target else "")
        + for_whom
        + (f" ({lasting})" if result.rounds > 1 else ""),
        "inflict": f"inflicts {_label(rules, Word.CONDITION, result.inflict)} on {whom}",
        "clear": f"clears {_label(rules, Word.CONDITION, result.clear)}{for_whom}",
        "roll_on": f"a roll on {_label(rules, Word.TABLE, result.roll_on)} for {whom}",
        "push": f"moves {whom} {abs(result.push or 0)} {'away' if (result.push or 0) > 0 else 'nearer'}",
        "give": f"gives {whom} {result.give} ({lasting})",
        "take": f"ends {result.take}{for_whom}",
        "hide": f"hides {whom}",
        "reveal": f"reveals {whom}",
        "surrender": f"{whom} surrenders",
        "arrive": "brings in a ship",
        "change_side": f"{whom} goes over to {result.change_side}",
        "win": f"{result.win} wins",
        "say": "a whisper" if result.whisper else "a passage to read aloud",
    }
    return texts[result.kind]


def _check(rules: AnyRuleSet, check: Check) -> str:
    skill = _label(rules, Word.SKILL, check.skill)
    if check.opposed:
        return f"{skill} against their {_label(rules, Word.SKILL, check.opposed)}"
    return f"{skill} check ({str(check.difficulty).replace('very-', 'very ')})"


def _when(rules: AnyRuleSet, when: When) -> str:
    clauses = {
        f"at range {when.range_from} or more": when.range_from,
        f"at range {when.range_to} or less": when.range_to is not None,
        f"with the other ship in arc {' or '.join(when.arc)}": when.arc,
        f"against size {' or '.join(when.size)}": when.size,
        f"below {when.hull_below}% hull": when.hull_below,
        f"against a ship below {when.target_hull_below}% hull": when.target_hull_below,
        f"in round {when.round}": when.round,
        f"from round {when.round_from}": when.round_from,
        f"while it has {_label(rules, Word.CONDITION, when.condition)}": when.condition,
        f"against a ship with {_label(rules, Word.CONDITION, when.target_condition)}": when.target_condition,
    }
    return ", ".join(clause for clause, given in clauses.items() if given)


def _label(rules: AnyRuleSet, kind: Word, name: str | None) -> str:
    return words_of(rules)[kind].get(name, name) if name else ""
