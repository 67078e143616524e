"""The captains against each other in the mirror scenarios, each playing half the battles as either side.

With arguments, one line of it: RULE_SET LEVEL OPPONENT BATTLES.
"""

import sys
from concurrent.futures import Executor
from random import Random
from time import process_time
from typing import Any

from starfray.analysis.report import rate_of
from starfray.analysis.tally import battle_seed
from starfray.analysis.workers import workers
from starfray.captains.ace import AceCaptain
from starfray.captains.levels import CAPTAINS
from starfray.engine.questions import AnswerT, Question
from starfray.engine.registry import opening_of, rule_set, rule_set_ids
from starfray.engine.rounds import rounds_of
from starfray.engine.table import AnyTable, Captain, Table
from starfray.files.scenarios import load_scenario

LEVELS: dict[str, Captain] = {**CAPTAINS, "playouts": AceCaptain(evaluates=False)}
MATCHES = (("regular", "random", 1_000), ("ace", "regular", 400), ("playouts", "regular", 100))
SIDES = ("Blue", "Red")


class Timed:
    def __init__(self, captain: Captain) -> None:
        self._captain = captain
        self.seconds: list[float] = []

    def answer(self, table: AnyTable, question: Question[Any, AnswerT], luck: Random) -> AnswerT:
        is_a_decision = not question.forced(table.state)
        started = process_time()
        answer = self._captain.answer(table, question, luck)
        if is_a_decision:
            self.seconds.append(process_time() - started)
        return answer


def half_a_match(id: str, level: str, opponent: str, side: str, battles: int) -> tuple[int, int, list[float]]:
    """Wins, losses, and the seconds of each decision."""
    rules, scenario, timed = rule_set(id), load_scenario(f"{id}-mirror"), Timed(LEVELS[level])
    captains = {each: timed if each == side else LEVELS[opponent] for each in SIDES}
    winners = []
    for number in range(battles):
        table = Table(rules, opening_of(scenario), battle_seed(SIDES.index(side), number), captains)
        rounds_of(rules).play_out(table)
        winners.append(table.state.outcome and table.state.outcome.winner)
    return winners.count(side), battles - winners.count(side) - winners.count(None), timed.seconds


def match(pool: Executor, id: str, level: str, opponent: str, battles: int) -> None:
    halves = [pool.submit(half_a_match, id, level, opponent, side, battles // 2) for side in SIDES]
    wins, losses, times = zip(*(half.result() for half in halves), strict=True)
    seconds = [each for half in times for each in half]
    pace = f"{1000 * sum(seconds) / len(seconds):.1f} ms | {1000 * max(seconds):.0f} ms"
    results = f"{rate_of(sum(wins), battles)} | {sum(losses) / battles:.1%}"
    print(f"| `{id}` | {level} against {opponent} | {battles:,} | {results} | {pace} |", flush=True)


def main() -> None:
    print("| rule set | match | battles | wins | losses | a decision | the slowest |")
    print("|---" * 7 + "|")
    with workers(1 if sys.argv[1:] else 2) as started:
        if sys.argv[1:]:
            id, level, opponent, battles = sys.argv[1:]
            return match(started.executor, id, level, opponent, int(battles))
        for id in rule_set_ids():
            for each in MATCHES:
                match(started.executor, id, *each)
    return None


if __name__ == "__main__":
    main()
