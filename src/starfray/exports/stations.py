"""What each person aboard can do, found by playing the fight a few times and noting what they are asked."""

import re
from collections import Counter, defaultdict
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from starfray.battle.narration import NarratingTable
from starfray.engine.questions import AnswerT, Option, Pick, PickSeveral, Question
from starfray.engine.reference import RuleEntry
from starfray.engine.rounds import rounds_of
from starfray.engine.ruleset import AnyRuleSet
from starfray.engine.snapshots import copy_of
from starfray.engine.state import NOBODY, AnyState

_PROGRESS = re.compile(r"[0-9]+ of [0-9]+ ")
_SHIP_ROUNDS = 150
_ROUNDS = 8
_MOST_PLAYS = 6
# What fits on one page.
_MOST_CHOICES = 16
_MOST_RULE_CHARACTERS = 1_700


class Station(Struct):
    choices: dict[str, list[tuple[str, str]]]
    """By the title of the question's rule: each choice, with what it does."""
    rules: list[RuleEntry]


class _Noting(NarratingTable[Any]):
    def __init__(self, rules: AnyRuleSet, state: AnyState, seed: int, notes: "_Notes") -> None:
        super().__init__(rules, state, seed)
        self._notes = notes

    def ask(self, question: Question[Any, AnswerT]) -> AnswerT:
        if question.post in self._notes.posts and not question.forced(self.state):
            self._notes.rules[question.post][question.rule] += 2
            offered = self._notes.options[question.post].setdefault(question.rule, {})
            for option in question.options(self.state) if isinstance(question, Pick | PickSeveral) else ():
                if not option.unavailable:
                    general = self._in_general(option)
                    before = offered.get(general.label, general)
                    lasting = (
                        each for each in before.detail.split("; ") if each in general.detail.split("; ")
                    )
                    offered[general.label] = replace(before, detail="; ".join(lasting))
        return question.suggest(self.state)

    def _in_general(self, option: Option) -> Option:
        """Without the name of whoever it was aimed at, or the figures of that one moment."""
        names = sorted((ship.name for ship in self.state.ships if ship.name), key=len, reverse=True)
        label = option.label
        for name in names:
            label = label.replace(name, "a ship")
        clauses = option.detail.split("; ") if option.target == NOBODY else []
        kept = (each for each in clauses if not (_PROGRESS.match(each) or any(n in each for n in names)))
        return Option(option.id, label, "; ".join(kept), rare=option.rare)


class _Notes:
    def __init__(self, posts: set[str]) -> None:
        self.posts = posts
        self.rules: dict[str, Counter[str]] = defaultdict(Counter)
        self.options: dict[str, dict[str, dict[str, Option]]] = defaultdict(dict)


def stations(rules: AnyRuleSet, opening: AnyState, posts: set[str]) -> dict[str, Station]:
    """By post. `opening` is the start of the battle as these people know it."""
    notes, fought = _Notes(posts), 0
    for seed in range(_MOST_PLAYS):
        table = _Noting(rules, copy_of(opening), seed, notes)
        rounds_of(rules).play_out(table, max(1, min(_ROUNDS, _SHIP_ROUNDS // len(opening.ships))))
        for roll, rule in ((event.roll, event.rule) for event in table.events if event.roll):
            notes.rules[roll.post].update([rule, *{each for _, _, each in (*roll.modifiers, *roll.against)}])
        if (fought := fought + table.ship_rounds) > _SHIP_ROUNDS:
            break
    return {post: _station(rules, notes.options[post], notes.rules[post]) for post in posts}


def _station(rules: AnyRuleSet, options: dict[str, dict[str, Option]], cited: Counter[str]) -> Station:
    every = [(rule, each) for rule, offered in options.items() for each in offered.values()]
    kept = sorted(every, key=lambda pair: pair[1].rare)[:_MOST_CHOICES]
    choices = {
        rules.reference[rule].title: [(each.label, each.detail) for asked, each in kept if asked == rule]
        for rule in options
    }
    entries, room = [], _MOST_RULE_CHARACTERS
    for entry in (rules.reference[rule] for rule, _ in cited.most_common()):
        if (room := room - len(entry.summary) - 40) >= 0:
            entries.append(entry)
    return Station({title: each for title, each in choices.items() if each}, entries)
