"""Stage one moment of a battle with chosen dice and answers, so that a test reads like a rulebook."""

from collections.abc import Iterable, Sequence
from typing import Any

from starfray.battle.narration import NarratingTable, Throw
from starfray.battle.typed_dice import EnterDice, read_faces
from starfray.dice import parse
from starfray.engine.events import Event
from starfray.engine.questions import AnswerT, AnyQuestion, Question
from starfray.engine.registry import opening_of, rule_set
from starfray.engine.rounds import EndRound, rounds_of
from starfray.engine.scenario import Scenario
from starfray.engine.state import AnyState, Step
from starfray.files.documents import Document
from starfray.files.scenarios import read_scenario
from starfray.files.sources import Sources

cited: set[tuple[str, str]] = set()
"""The rule set and id of each rule that a staged log has cited. The pytest plugin reads and clears it."""


def scenario_of(rules: str, *ships: dict[str, Any], **keys: Any) -> Scenario:
    """A scenario from what its file would hold."""
    return read_scenario(Document("staged", {"rules": rules, "ships": list(ships), **keys}), Sources())


class _ScriptedTable(NarratingTable[Any]):
    dice: list[int] | None = None
    answers: list[object]
    asked: list[AnyQuestion]

    def ask(self, question: Question[Any, AnswerT]) -> AnswerT:
        if question.forced(self.state):
            return question.suggest(self.state)
        self.asked.append(question)
        scripted = self.answers.pop(0) if self.answers else None
        return question.check(self.state, question.suggest(self.state) if scripted is None else scripted)

    def _dice_for(self, key: str, request: EnterDice, *, routine: bool) -> Throw:
        if self.dice is None:
            return super()._dice_for(key, request, routine=routine)
        count = len(parse(request.dice).sides)
        assert len(self.dice) >= count, (
            f"{request.title} rolls {request.dice}, and the script has {self.dice}"
        )
        faces, self.dice = self.dice[:count], self.dice[count:]
        return Throw(tuple(read_faces(request.dice, faces)))


class Stage:
    """A battle in its first round, after the opening, with nothing on the agenda.

    Every way of playing on takes `dice`, the faces in the order that they are rolled, which must be used up
    exactly; without it, dice come from the seed. `answers` go to the questions that have more than one
    possible answer, in order; None, or running out, takes the suggestion.
    """

    def __init__(self, scenario: Scenario, *, dice: Sequence[int] | None = None, seed: int = 1) -> None:
        self.rules = rule_set(scenario.rules)
        self._rounds = rounds_of(self.rules)
        state = opening_of(scenario)
        self.table = _ScriptedTable(self.rules, state, seed)
        self._rounds.open_phase(state)
        self.run(dice=dice)
        state.round = 1

    @property
    def state(self) -> Any:
        return self.table.state

    @property
    def ships(self) -> list[Any]:
        return list(self.table.state.ships)

    @property
    def events(self) -> list[Event]:
        return self.table.events

    @property
    def story(self) -> str:
        return "\n".join(event.text() for event in self.events)

    @property
    def asked(self) -> list[AnyQuestion]:
        """The questions that the last call put."""
        return self.table.asked

    def run(self, *steps: Step, dice: Sequence[int] | None = None, answers: Iterable[object] = ()) -> None:
        """Run steps, and whatever they add to the agenda."""
        self._script(dice, answers)
        self._run(steps)
        self._check_script()

    def play(self, *phases: str, dice: Sequence[int] | None = None, answers: Iterable[object] = ()) -> None:
        """Plan and run whole phases of this round, by name."""
        self._script(dice, answers)
        plans = {phase.name: phase.plan for phase in self._rounds.phases}
        for name in phases:
            self.state.phase = name
            self._run(plans[name](self.state))
        self._check_script()

    def end_round(self) -> None:
        """Let effects lapse, judge surrender and the outcome, and begin the next round."""
        self.run(EndRound())
        self.state.round += 1

    def play_out(self, *, dice: Sequence[int] | None = None, answers: Iterable[object] = ()) -> None:
        """End this round, and play on to the outcome."""
        self._script(dice, answers)
        self.state.phase = self._rounds.phases[-1].name
        self.state.agenda.append(EndRound())
        self._rounds.play_out(self.table)
        self._check_script()

    def _script(self, dice: Sequence[int] | None, answers: Iterable[object]) -> None:
        self.table.dice = None if dice is None else list(dice)
        self.table.answers, self.table.asked = list(answers), []

    def _run(self, steps: Sequence[Step]) -> None:
        state: AnyState = self.state
        state.agenda += steps
        while state.agenda:
            self._rounds.run_step(self.table, state.agenda[0])

    def _check_script(self) -> None:
        cited.update((self.rules.id, rule) for event in self.events for rule in rules_cited_by(event))
        assert not self.table.dice, f"these dice were never rolled: {self.table.dice}\n{self.story}"
        assert not self.table.answers, f"these answers were never asked for: {self.table.answers}"
        assert not self.rules.faults(self.state)


def rules_cited_by(event: Event) -> set[str]:
    modifiers = (*event.roll.modifiers, *event.roll.against) if event.roll else ()
    return {event.rule, *(rule for _, _, rule in modifiers)}
