"""The simulator's panel beside the encounter builder."""

from collections.abc import Callable

from starfray.formats.documents import Document
from starfray.formats.scenarios import read_scenario
from starfray.formats.variations import Variations
from starfray.web.forecast.forecast import Forecast
from starfray.web.forecast.what_if import BalanceTool, SweepTool
from starfray.web.hall import Hall
from starfray.web.widgets import box, heading


def forecast_panel(hall: Hall, document: Callable[[], Document]) -> Callable[[], None]:
    """`document` gives the encounter as it stands. Call the result whenever that changes."""
    library = hall.lobby.library
    with box("sp-stack", "section"):
        heading("How deadly is it?")
        forecast = Forecast(hall, lambda: read_scenario(document(), library))
        for tool in (BalanceTool, SweepTool):
            tool(lambda: Variations(document(), library))
    return forecast.out_of_date
