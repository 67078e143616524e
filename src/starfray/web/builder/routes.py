"""The builder's addresses. Each draft has its own, so a reload comes back to it."""

from nicegui import ui

from starfray.builder.draft_files import add_draft, drafts_in
from starfray.builder.scenario_draft import ScenarioDraft
from starfray.web.address_bar import BLANK
from starfray.web.builder.listing import ScenarioList
from starfray.web.builder.page import BuilderPage
from starfray.web.shipyard.routes import ForReferee
from starfray.web.site import Site


def add_builder(site: Site, for_referee: ForReferee) -> None:
    @ui.page("/referee/{secret}/builder", title="Scenarios · Starfray")
    def scenarios(secret: str, rules: str = "", edit: str = "", copy: str = "", campaign: str = "") -> None:
        def draw() -> None:
            files = site.lobby.files
            if edit or copy:
                draft = ScenarioDraft.opened(files, edit or copy, copy=not edit)
            elif campaign:
                draft = ScenarioDraft.of_campaign(files, campaign)
            elif rules:
                draft = ScenarioDraft.blank(rules)
            else:
                ScenarioList(site)
                return
            id = add_draft(drafts_in(site.folder), draft)
            BuilderPage(site, id)
            ui.navigate.history.replace(f"/referee/{BLANK}/builder/{id}")

        for_referee(secret, draw)

    @ui.page("/referee/{secret}/builder/{id}", title="Scenario builder · Starfray")
    def builder(secret: str, id: str) -> None:
        for_referee(secret, lambda: BuilderPage(site, id))
