"""Opening a battle or a campaign that comes from another machine."""

from starlette.concurrency import run_in_threadpool

from starfray.engine.seats import REFEREE
from starfray.hosting.exports.battle_file import MAX_BYTES
from starfray.hosting.exports.catalog import take_in
from starfray.web.campaigns.debrief import campaign_path
from starfray.web.forms.uploads import Intake, add_upload
from starfray.web.hall import Hall
from starfray.web.widgets import text


def add_opening(hall: Hall) -> None:
    async def take(content: bytes, name: str) -> str:
        opened = await run_in_threadpool(take_in, hall.folder, content, name)
        return (
            campaign_path(hall, opened.name) if opened.battle is None else hall.path(opened.battle, REFEREE)
        )

    add_upload(hall, "open", MAX_BYTES, take)


def opening_button(hall: Hall) -> None:
    intake = Intake(f"{hall.lobby_path}/open", MAX_BYTES, label="Open a file", endings=".starfray,.json")
    with intake.on("sent", js_handler="({ answer }) => location.assign(answer)"):
        text("A battle or a campaign from another machine.", "sf-muted sp-small")
