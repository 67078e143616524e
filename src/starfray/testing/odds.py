"""Checks a rule set's exact odds against its own steps, rolled many times."""

from contextlib import suppress
from math import inf, sqrt
from statistics import fmean
from typing import Any

from starfray.battle.narration import NarratingTable
from starfray.engine.events import Cue
from starfray.engine.questions import AnswerT, Odds, Question
from starfray.engine.rounds import rounds_of
from starfray.engine.snapshots import freeze, thaw
from starfray.engine.state import Step
from starfray.engine.table import Roll
from starfray.testing.staging import Stage

_STANDARD_ERRORS = 4


class _SecondShotError(Exception):
    pass


class _Shooting(NarratingTable[Any]):
    choice: str
    shots_left = inf
    question: Question[Any, Any] | None = None

    def ask(self, question: Question[Any, AnswerT]) -> AnswerT:
        if self.question:
            return question.suggest(self.state)
        self.question = question
        return question.check(self.state, self.choice)

    def tell(self, rule: str, line: str, roll: Roll | None = None, /, **facts: object) -> None:
        self.shots_left -= roll is not None and facts.get("cue") in (Cue.HIT, Cue.MISS)
        if self.shots_left < 0:
            raise _SecondShotError
        super().tell(rule, line, roll, **facts)


def assert_odds_agree(
    stage: Stage, step: Step, choice: str, shots: int = 1_500, *, volley: bool = False
) -> None:
    """Run an attack step that is answered with `choice`, and whatever follows from it, with many seeds.

    A hit is a `Cue.HIT` on the target, and hull damage is what `record_harm` notes. Of a `volley`, whose
    odds are those of one gun, only the first shot is fired.
    """
    rules, state, frozen = stage.rules, stage.state, freeze(stage.state)
    hits, damage, knockouts = [], [], []
    for seed in range(shots):
        table = _Shooting(rules, thaw(frozen, type(state)), seed)
        table.choice, table.state.agenda = choice, [step]
        table.shots_left = 1 if volley else inf
        with suppress(_SecondShotError):
            while table.state.agenda:
                rounds_of(rules).run_step(table, table.state.agenda[0])
        assert table.question
        if not seed:
            option = next(each for each in table.question.options(state) if each.id == choice)
            odds = table.question.odds(rules, state, option)
        target = table.state.ships[option.target]
        hits.append(any(event.cue is Cue.HIT and event.target == target.id for event in table.events))
        damage.append(sum(target.harm.values()) - sum(state.ships[target.id].harm.values()))
        knockouts.append(not target.active)

    assert_agreement(odds, hits, damage, knockouts)


def assert_agreement(odds: Odds | None, hits: list[bool], damage: list[int], knockouts: list[bool]) -> None:
    """Each list has an entry for every shot."""
    assert odds, "the option has no odds"
    assert abs(sum(chance for _, chance in odds.damage) - 1) < 1e-9
    spread = sum(chance * (amount - odds.hull_damage) ** 2 for amount, chance in odds.damage)
    for what, seen, exact, variance in (
        ("hit", fmean(hits), odds.hit, odds.hit * (1 - odds.hit)),
        ("hull damage", fmean(damage), odds.hull_damage, spread),
        ("knockout", fmean(knockouts), odds.knockout, odds.knockout * (1 - odds.knockout)),
    ):
        leeway = _STANDARD_ERRORS * sqrt(abs(variance) / len(hits)) + 1e-9
        assert abs(seen - exact) <= leeway, f"{what}: {seen:.4f} in play, but {exact:.4f} by the odds"
