"""Keeps the referee's secret out of the address bar, which players see beside the QR code.

A page that opens hands its secret to the browser's storage, which only this server's pages can read, and
takes an address with `BLANK` in its place. A reload or Back asks for that address, and is sent on.
"""

from nicegui import ui

from starfray.web.widgets import notice

BLANK = "-"

_SCRIPT = """<script>{
const KEY = "starfray:referee", secret = location.pathname.split("/")[2];
const addressWith = (other) =>
  location.pathname.replace(`/referee/${secret}`, `/referee/${other}`) + location.search + location.hash;
%s
}</script>"""


def put_secret_away() -> None:
    steps = f'localStorage.setItem(KEY, secret); history.replaceState(null, "", addressWith("{BLANK}"));'
    ui.add_head_html(_SCRIPT % steps)


def fetch_secret() -> None:
    """The page at an address with `BLANK` in it."""
    steps = "if (localStorage.getItem(KEY)) location.replace(addressWith(localStorage.getItem(KEY)));"
    ui.add_head_html(_SCRIPT % steps)
    notice(
        "This address isn't the referee's link",
        "It works only in a browser that has opened the link. Use the one that Starfray printed.",
    )
