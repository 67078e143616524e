"""How the bundled scenarios play with regular captains: their length, draws, and the players' wins."""

import sys
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from starfray.analysis.unrecorded import fight
from starfray.formats.library import Library
from starfray.formats.scenarios import load_scenario

BATTLES = 500


def row(name: str) -> str:
    scenario = load_scenario(name)
    rounds, draws, wins = [], 0, 0
    for seed in range(BATTLES):
        state = fight(scenario, seed).state
        rounds.append(state.round)
        draws += state.outcome.winner is None
        wins += state.outcome.winner == next(ship.side for ship in state.ships if ship.player)
    return f"| `{name}` | {median(rounds):g} | {draws / BATTLES:.1%} | {wins / BATTLES:.0%} |"


def main() -> None:
    print("| scenario | median rounds | draws | players win |\n|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        for line in pool.map(row, sys.argv[1:] or Library().scenario_names()):
            print(line, flush=True)


if __name__ == "__main__":
    main()
