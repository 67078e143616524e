"""The look that every page shares."""

from pathlib import Path

from nicegui import ui

_STYLES = Path(__file__).with_name("theme.css")
_TAPS = Path(__file__).with_name("taps.js").read_text(encoding="utf-8")


def apply_theme() -> None:
    """Call once in each page. `theme.css` lists the colours and classes that pages may use."""
    ui.dark_mode(True)
    ui.colors(
        primary="#5cc8ff",
        secondary="#93a4c3",
        accent="#ffc857",
        dark="#111a2e",
        dark_page="#060a14",
        positive="#2f9e6e",
        negative="#d6455d",
        info="#2b6ea8",
        warning="#ffc857",
    )
    ui.add_head_html('<meta name="theme-color" content="#060a14">')
    ui.add_head_html(f"<script>{_TAPS}</script>")
    ui.add_css(_STYLES)
    for field in (ui.input, ui.number, ui.select, ui.textarea):
        field.default_props("outlined dense")
    ui.button.default_props("no-caps unelevated")
