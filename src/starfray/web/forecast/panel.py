"""The simulator's panel beside the scenario builder."""

from collections.abc import Callable

from starfray.formats.documents import Document
from starfray.formats.scenarios import read_scenario
from starfray.formats.variations import Variations
from starfray.web.forecast.forecast import Forecast
from starfray.web.forecast.what_if import BalanceTool, SweepTool
from starfray.web.hall import Hall
from starfray.web.widgets import box, heading


def forecast_panel(hall: Hall, document: Callable[[], Document]) -> Callable[[], None]:
    """`document` gives the scenario as it stands. Call the result whenever that changes."""
    files = hall.lobby.files
    with box("sp-stack", "section"):
        heading("How deadly is it?")
        forecast = Forecast(hall, lambda: read_scenario(document(), files))
        for tool in (BalanceTool, SweepTool):
            tool(lambda: Variations(document(), files))
    return forecast.out_of_date
