"""Simulate a fight, see how it tends to go, and watch any one of its battles."""

import secrets
from collections.abc import Callable
from functools import partial
from math import inf

from nicegui import ui

from starfray.analysis import hit_chances
from starfray.analysis.report import Report
from starfray.analysis.simulation import Progress, simulate
from starfray.analysis.workers import Workers
from starfray.engine.scenario import Scenario
from starfray.hosting.simulated_battle import from_here
from starfray.web.forecast.charts import draw_report
from starfray.web.forecast.running import Runner
from starfray.web.forecast.watching import offer_replays
from starfray.web.site import Site
from starfray.web.table.screen import Screen
from starfray.web.widgets import box, choice, reported, text, window

_BATTLES = {200: "200", 1_000: "1,000", 5_000: "5,000"}
_PATIENCE_AT_THE_TABLE = 8.0


class Forecast:
    """`source` gives the fight as it stands, or raises StarfrayError to say why there is none."""

    def __init__(self, site: Site, source: Callable[[], Scenario], battles: int = 1_000) -> None:
        self._site, self._source = site, source
        with box("sp-stack"):
            with box("sp-row sp-spread"):
                self._battles = choice("Battles to fight", _BATTLES, battles)
                ui.button("Simulate", icon="insights", on_click=lambda: self.run())
            self._runner = Runner()
            with box("sp-stack") as self._findings:
                text(
                    "The computer fights it this many times. Stop shows what it has so far.",
                    "sf-muted sp-small",
                )

    def out_of_date(self) -> None:
        self._findings.classes("sc-stale")

    async def run(self, seconds: float = inf) -> None:
        """`seconds` is as for `Runner.run`."""
        with reported():
            scenario, seed = self._source(), secrets.randbelow(1_000_000)
            battles = self._battles.value if self._battles.value in _BATTLES else min(_BATTLES)
            job = partial(_forecast, scenario, battles, seed)
            report, warning = await self._runner.run(battles, job, seconds)
            if report.battles and not self._findings.is_deleted:
                with self._findings.classes(remove="sc-stale").clear():
                    draw_report(report, warning)
                    offer_replays(self._site, scenario, report)
                    text(
                        "The computer flies every ship. Players may well do better, or worse.",
                        "sf-muted sp-small",
                    )


def _forecast(
    scenario: Scenario, battles: int, seed: int, workers: Workers, progress: Progress
) -> tuple[Report, str]:
    warning = workers.executor.submit(hit_chances.warning, scenario, seed)
    report = simulate(scenario, battles, seed, workers, progress)
    return report, warning.result() if report.complete else ""


def odds_from_here(site: Site, screen: Screen) -> None:
    with window("Odds from here", "sp-wide"):
        forecast = Forecast(site, lambda: from_here(screen.live.host), battles=min(_BATTLES))
        ui.timer(0, partial(forecast.run, _PATIENCE_AT_THE_TABLE), once=True)
