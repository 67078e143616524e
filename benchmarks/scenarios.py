"""How the bundled scenarios play with regular captains: their length, draws, and the players' wins."""

import sys

from starfray.analysis.simulation import simulate
from starfray.analysis.workers import workers
from starfray.files.scenarios import load_scenario
from starfray.files.sources import Sources

BATTLES = 1_000


def main() -> None:
    print("| scenario | median rounds | draws | players win | verdict |\n|---|---|---|---|---|")
    with workers() as started:
        for name in sys.argv[1:] or Sources().scenario_names():
            report = simulate(load_scenario(name), BATTLES, 1, started)
            figures = f"{report.draw_rate.rate:.1%} | {report.win_rates[report.players].rate:.0%}"
            print(f"| `{name}` | {report.median_rounds:g} | {figures} | {report.verdict} |", flush=True)


if __name__ == "__main__":
    main()
