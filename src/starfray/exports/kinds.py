"""The kinds of export, apart from the code that makes them, which is slow to import."""

from enum import StrEnum


class Export(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    BBCODE = "bbcode"
    JSON = "json"
    CSV = "csv"
    SVG = "svg"
    PNG = "png"
    SHEETS = "sheets"
    CARDS = "cards"
    REPLAY = "replay"
    BATTLE = "battle"

    @property
    def ending(self) -> str:
        """Of a file's name."""
        return _ENDINGS.get(self, f".{self}")


_ENDINGS = {
    Export.TEXT: ".txt",
    Export.MARKDOWN: ".md",
    Export.BBCODE: "-bbcode.txt",
    Export.SHEETS: "-sheets.html",
    Export.CARDS: "-cards.html",
    Export.REPLAY: "-replay.html",
    Export.BATTLE: ".starfray",
}
