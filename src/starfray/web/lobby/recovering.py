"""What the referee is shown in place of a page that needs a damaged battle or database."""

from nicegui import ui

from starfray.errors import DamagedError
from starfray.web.site import Site
from starfray.web.widgets import notice, reported, text


def recovery_page(site: Site, damage: DamagedError) -> None:
    page = ui.context.client

    def recover() -> None:
        with reported():
            first, *rest = site.recover().lines
            with page.content.clear(), notice("Recovery is done", first):
                for line in rest:
                    text(line)
                ui.button("Back to your battles").props["href"] = site.lobby_path

    advice = "Recovering saves every battle that can still be read, and keeps the damaged file."
    page.status_code = 503
    with page.content.clear(), notice("This can't be opened", f"{damage.what} {advice}"):
        ui.button("Recover", on_click=recover)
