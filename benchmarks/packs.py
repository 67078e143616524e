"""What each action and trait of a game's pack does for the one side that has it, on the same seeds.

Each is tried in the mirror scenario, and then in the game's others until one shows it to be of use.
It exits with 1 if any is useless or always best.
"""

import argparse
import sys
from collections.abc import Iterator
from functools import cache
from statistics import fmean, stdev
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from starfray.analysis.tally import battle_seed
from starfray.engine.homebrew.actions import UseAction
from starfray.engine.homebrew.asking import Offer
from starfray.engine.homebrew.models import ALWAYS, Action, Homebrew, Trait
from starfray.engine.questions import AnswerT, Question
from starfray.engine.registry import opening_of, rule_set, rule_set_ids
from starfray.engine.rounds import rounds_of
from starfray.engine.snapshots import copier
from starfray.engine.table import Table
from starfray.files.bundled import bundled_scenarios
from starfray.files.scenarios import load_scenario

SELDOM, ALWAYS_TAKEN = 0.01, 0.95
"""Shares of the times that an action is available."""
OVERWHELMING = 0.35
"""A rise in a mirror fight's win rate that leaves no reason to take anything else."""


class Counting(Table[Any]):
    offers = takes = 0

    def ask(self, question: Question[Any, AnswerT]) -> AnswerT:
        answer = super().ask(question)
        if isinstance(question, Offer) and question.available(self.state):
            self.offers += 1
            chosen = answer if isinstance(answer, list) else [answer]
            self.takes += any(isinstance(each, UseAction) for each in chosen)
        return answer


class Trial(Struct):
    scenario: str
    offers: int
    takes: int
    change: float
    margin: float
    """Half the width of the change's 95% interval."""

    def shows_a_use_for(self, thing: Action | Trait) -> bool:
        """A captain's choice speaks for an action unless the results speak against it."""
        if isinstance(thing, Action):
            return self.takes > SELDOM * self.offers and self.change + self.margin >= 0
        return self.change > self.margin

    def shows_always_best(self, thing: Action | Trait) -> bool:
        unlimited = isinstance(thing, Action) and not thing.uses and thing.when == ALWAYS
        overwhelming = self.scenario.endswith("-mirror") and self.change - self.margin > OVERWHELMING
        return overwhelming or (unlimited and self.takes > ALWAYS_TAKEN * self.offers)


def pack_of(game: str) -> Homebrew:
    pack = opening_of(load_scenario(f"{game}-mirror", house_rules=[f"{game}-pack"])).homebrew
    assert pack
    return pack


def fights(
    scenario: str, battles: int, pack: Homebrew | None, thing: Action | Trait | None
) -> list[Counting]:
    """The players' side has the one thing, and nobody has anything else."""
    loaded = load_scenario(scenario)
    rules, opening = rule_set(loaded.rules), opening_of(loaded)
    if pack and thing:
        actions = {thing.name: replace(thing, everyone=False)} if isinstance(thing, Action) else {}
        traits = {name: replace(each, everyone=False) for name, each in pack.traits.items()}
        opening.homebrew = replace(pack, actions=actions, traits=traits)
        for ship in opening.ships:
            if ship.side == opening.players_side():
                setattr(ship, "actions" if actions else "traits", (thing.name,))
    fresh = copier(opening)
    tables = [Counting(rules, fresh(), battle_seed(1, number)) for number in range(battles)]
    for table in tables:
        rounds_of(rules).play_out(table)
    return tables


def wins(tables: list[Counting]) -> list[bool]:
    side = tables[0].state.players_side()
    return [bool(each.state.outcome and each.state.outcome.winner == side) for each in tables]


@cache
def wins_without(scenario: str, battles: int) -> list[bool]:
    return wins(fights(scenario, battles, None, None))


def trials(game: str, pack: Homebrew, thing: Action | Trait, battles: int) -> Iterator[Trial]:
    for scenario in dict.fromkeys(
        [f"{game}-mirror", f"{game}-first-night", *bundled_scenarios(rule_set(game))]
    ):
        tables = fights(scenario, battles, pack, thing)
        changes = [
            ours - usual for ours, usual in zip(wins(tables), wins_without(scenario, battles), strict=True)
        ]
        offers, takes = sum(each.offers for each in tables), sum(each.takes for each in tables)
        yield Trial(scenario, offers, takes, fmean(changes), 1.96 * stdev(changes) / battles**0.5)


def judged(game: str, pack: Homebrew, thing: Action | Trait, battles: int) -> tuple[Trial, str]:
    """The trial that decides, and the fault, if there is one."""
    tried = []
    for trial in trials(game, pack, thing, battles):
        if trial.shows_a_use_for(thing):
            return trial, "always best" if trial.shows_always_best(thing) else ""
        tried.append(trial)
    return max(tried, key=lambda each: (bool(each.offers), each.change)), "no use shown"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", choices=rule_set_ids())
    parser.add_argument("names", nargs="*", help="only these actions and traits")
    parser.add_argument("--battles", type=int, default=1_000)
    asked, faults = parser.parse_args(), 0
    print("| action or trait | scenario | taken | points of win rate | fault |\n|---|---|---|---|---|")
    for game in [asked.game] if asked.game else rule_set_ids():
        pack = pack_of(game)
        things: list[Action | Trait] = [*pack.actions.values(), *pack.traits.values()]
        if strangers := set(asked.names) - {each.name for each in things}:
            parser.error(f"the pack has nothing called {min(strangers)}")
        for thing in (each for each in things if not asked.names or each.name in asked.names):
            trial, fault = judged(game, pack, thing, asked.battles)
            taken = f"{trial.takes / trial.offers:.0%} of {trial.offers:,}" if trial.offers else ""
            change = f"{100 * trial.change:+.1f} ± {100 * trial.margin:.1f}"
            print(f"| {thing.name} | `{trial.scenario}` | {taken} | {change} | {fault} |", flush=True)
            faults += bool(fault)
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
