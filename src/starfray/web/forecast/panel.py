"""The simulator's panel beside the scenario builder."""

from collections.abc import Callable

from starfray.analysis.variations import Variations
from starfray.files.documents import Document
from starfray.files.scenarios import read_scenario
from starfray.web.forecast.forecast import Forecast
from starfray.web.forecast.what_if import BalanceTool, SweepTool
from starfray.web.site import Site
from starfray.web.widgets import box, heading


def forecast_panel(site: Site, document: Callable[[], Document]) -> Callable[[], None]:
    """`document` gives the scenario as it stands. Call the result whenever that changes."""
    files = site.lobby.files
    with box("sp-stack", "section"):
        heading("How deadly is it?")
        forecast = Forecast(site, lambda: read_scenario(document(), files))
        for tool in (BalanceTool, SweepTool):
            tool(lambda: Variations(document(), files))
    return forecast.out_of_date
