"""The addresses of the pages, and the secret that each one needs."""

from nicegui import ui

from starfray.web.hall import Hall


def add_pages(hall: Hall) -> None:
    def table(secret: str, id: int) -> None:
        from starfray.web.table.page import battle_screen

        live, seat = hall.seat_of(secret, id)
        battle_screen(live, seat, None)

    @ui.page("/referee/{secret}/battle/{id:int}")
    def referee(secret: str, id: int) -> None:
        table(secret, id)

    @ui.page("/seat/{secret}")
    def seat(secret: str) -> None:
        table(secret, hall.access.link(secret).battle)

    @ui.page("/tv/{secret}")
    def tv(secret: str) -> None:
        table(secret, hall.access.link(secret).battle)
