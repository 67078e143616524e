"""Simulate a fight, see how it tends to go, and watch any one of its battles."""

import secrets
from collections.abc import Callable
from functools import partial
from math import inf

from nicegui import ui

from starfray.analysis import marksmanship
from starfray.analysis.report import Report
from starfray.analysis.simulation import Progress, from_here, simulate
from starfray.analysis.workers import Workers
from starfray.engine.scenario import Scenario
from starfray.engine.seats import REFEREE
from starfray.errors import InputError
from starfray.hosting.replays import replay
from starfray.web.forecast.charts import draw_report
from starfray.web.forecast.running import Runner
from starfray.web.hall import Hall
from starfray.web.table.screen import Screen
from starfray.web.widgets import box, choice, heading, quiet_button, reported, text, whole, window

_BATTLES = {200: "200", 1_000: "1,000", 5_000: "5,000"}
_PATIENCE_AT_THE_TABLE = 8.0


class Forecast:
    """`source` gives the fight as it stands, or raises StarfrayError to say why there is none."""

    def __init__(self, hall: Hall, source: Callable[[], Scenario], battles: int = 1_000) -> None:
        self._hall, self._source = hall, source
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
                    self._replays(scenario, report)

    def _replays(self, scenario: Scenario, report: Report) -> None:
        def watch(number: int | None) -> None:
            with reported():
                number = whole(field) if number is None else number
                if not 1 <= number <= report.battles:
                    raise InputError(f"The battles are numbered from 1 to {report.battles:,}.")
                lobby = self._hall.lobby
                host = replay(scenario, report.seed, number, lobby.store, paced=True)
                assert host.id is not None
                ui.navigate.to(self._hall.path(host.id, REFEREE), new_tab=True)

        heading("Watch one of these battles")
        with box("sp-row"):
            for side, number in report.examples.items():
                quiet_button(f"{side} win", partial(watch, number), "play_arrow")
            field = ui.number("Number", value=1, min=1, max=report.battles).style("width: 90px")
            quiet_button("Watch", partial(watch, None))
        text("The computer flies every ship. Players may well do better, or worse.", "sf-muted sp-small")


def _forecast(
    scenario: Scenario, battles: int, seed: int, workers: Workers, progress: Progress
) -> tuple[Report, str]:
    warning = workers.executor.submit(marksmanship.warning, scenario, seed)
    report = simulate(scenario, battles, seed, workers, progress)
    return report, warning.result() if report.complete else ""


def odds_from_here(hall: Hall, screen: Screen) -> None:
    with window("Odds from here", "sp-wide"):
        forecast = Forecast(hall, lambda: from_here(screen.live.host.battle), battles=min(_BATTLES))
        ui.timer(0, partial(forecast.run, _PATIENCE_AT_THE_TABLE), once=True)
