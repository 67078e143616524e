"""The log as a document: plain text, Markdown or BBCode. Users' names stay text in each."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby

from msgspec import Struct

from starfray.formats.logs import LogLine

_INVISIBLE = "\u200b"
_MENTION_OR_LINK = re.compile(r"(@|:(?=//)|(?<=www)(?=\.))", re.IGNORECASE)


def _inert(text: str) -> str:
    """Forums turn `@name` into a mention and an address into a link, whatever the markup."""
    return _MENTION_OR_LINK.sub(rf"\1{_INVISIBLE}", text)


def escape_markdown(text: str) -> str:
    return _inert(re.sub(r"([\\`*_\[\]<>#|~&]|^[-+=]|(?<=^\d)[.)])", r"\\\1", text))


def escape_bbcode(text: str) -> str:
    """BBCode has no escape that every forum knows, so a tag is broken with a zero-width space."""
    return _inert(text.replace("[", f"[{_INVISIBLE}").replace("<", f"<{_INVISIBLE}"))


class Markup(Struct, frozen=True):
    """Templates for each part of a post, and how to keep text from being read as markup."""

    escape: Callable[[str], str]
    title: str
    heading: str
    line: str
    roll: str


TEXT = Markup(str, "{}", "{}", "  {}", "  [{}]")
MARKDOWN = Markup(escape_markdown, "# {}", "## {}\n", "- {}", " *{}*")
BBCODE = Markup(escape_bbcode, "[b][u]{}[/u][/b]", "[b]{}[/b]", "{}", " [i]{}[/i]")


def story(markup: Markup, title: str, lines: Iterable[LogLine]) -> str:
    parts = [markup.title.format(markup.escape(title))]
    for round, its_lines in groupby(lines, key=lambda line: line.round):
        parts += ["", markup.heading.format(f"Round {round}" if round else "Opening")]
        for line in its_lines:
            roll = markup.roll.format(markup.escape(line.roll.arithmetic)) if line.roll else ""
            parts.append(markup.line.format(markup.escape(line.text)) + roll)
    return "\n".join(parts)
