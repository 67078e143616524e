"""How the simulator scales: with workers, with ships, and with the number of battles."""

import resource
import subprocess
import sys
from time import perf_counter, process_time

from starfray.analysis.simulation import simulate
from starfray.analysis.tally import fight_batch
from starfray.analysis.workers import workers
from starfray.engine.registry import opening_of, rule_set, rule_set_ids
from starfray.engine.rounds import rounds_of
from starfray.engine.scenario import Scenario
from starfray.engine.table import Table
from starfray.files.scenarios import load_scenario
from starfray.files.sources import Sources
from starfray.testing.staging import scenario_of

SCENARIO = "osr-duel"
BATTLES = 20_000
PASSES = 5
SHIP_ROUNDS = 20_000


def fleets(rules: str, ships: int) -> Scenario:
    """Two sides of the mirror scenario's first design, deployed as the rules say."""
    design = Sources().scenario(f"{rules}-mirror").data["ships"][0]["design"]
    return scenario_of(
        rules, *({"design": design, "side": side, "count": ships // 2} for side in ("Blue", "Red"))
    )


def microseconds_per_ship_round(scenario: Scenario) -> float:
    """Over whole battles, until enough ship-rounds have been fought."""
    rules = rule_set(scenario.rules)
    started, fought, seed = process_time(), 0, 0
    while fought < SHIP_ROUNDS:
        table = Table(rules, opening_of(scenario), seed)
        rounds_of(rules).play_out(table)
        fought, seed = fought + table.ship_rounds, seed + 1
    return (process_time() - started) / fought * 1e6


def ships(ids: list[str]) -> None:
    print("| rule set | a ship-round with 30 ships | with 300 | ratio |\n|---|---|---|---|")
    for rules in ids:
        few, many = (microseconds_per_ship_round(fleets(rules, count)) for count in (30, 300))
        print(f"| `{rules}` | {few:.0f} µs | {many:.0f} µs | {many / few:.2f} |", flush=True)


def two_workers() -> None:
    """Two processes that never talk, each with half the battles, show what the machine's cores allow."""
    scenario, count = load_scenario(SCENARIO), BATTLES // PASSES
    one = two = apart = 0.0
    with workers(2) as pair:
        # They take turns, so that a change in the machine's load falls on all.
        for seed in range(PASSES):
            one += simulate(scenario, count, seed).seconds
            two += simulate(scenario, count, seed, pair).seconds
            halves = (range(count // 2), range(count // 2, count))
            started = perf_counter()
            for half in [pair.executor.submit(fight_batch, scenario, PASSES + seed, each) for each in halves]:
                half.result()
            apart += perf_counter() - started
    print(f"{BATTLES:,} battles: one worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} times as fast")
    print(f"two separate processes {apart:.1f} s: {one / apart:.2f} times as fast", flush=True)


def memory() -> None:
    # The peak is over all children so far, so the runs go from small to large.
    for battles in (BATTLES, 5 * BATTLES):
        command = [sys.executable, "-m", "starfray", "simulate", SCENARIO, "-n", str(battles), "--jobs", "1"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        print(f"{battles:,} battles: peak memory {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    if not sys.argv[1:]:
        memory()
        two_workers()
    ships(sys.argv[1:] or rule_set_ids())
