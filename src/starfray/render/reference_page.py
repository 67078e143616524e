"""A rule set's reference as a page of Markdown, made from its data so that the two can't differ."""

from collections.abc import Iterable, Sequence

from starfray.files.toml_text import as_typed
from starfray.render.posts import escape_markdown
from starfray.render.rulebook import Rulebook

ORIGINS = (
    "Origins: source is the game's own text; author, the same game elsewhere; parent, a game that it derives"
    " from; house, Starfray's default where the real value couldn't be found."
)


def reference_page(book: Rulebook) -> str:
    rules = (
        (f"**{escape_markdown(each.title)}** `{each.id}`", each.origin, escape_markdown(each.summary))
        for each in book.rules
    )
    settings = (
        (
            f"`{each.key}`",
            each.provenance,
            escape_markdown(each.help),
            f"`{as_typed(each.value)}`".replace("|", r"\|"),
        )
        for each in book.settings
    )
    return "\n\n".join(
        [
            f"# {escape_markdown(book.title)}: rules and settings",
            f"{escape_markdown(book.credit)}. `starfray rules {book.id} --format markdown` prints this page.",
            f"{ORIGINS} A word in brackets gives the origin of the clause that it closes.",
            "## Rules",
            _table(("rule", "origin", "ruling"), rules),
            "## Settings",
            "Change them in a scenario, in a house-rules file, or with `--set KEY=VALUE`.",
            _table(("key", "origin", "meaning", "value"), settings),
        ]
    )


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))
