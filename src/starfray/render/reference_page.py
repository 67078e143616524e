"""A rule set's reference as a page of Markdown, made from its data so that the two can't differ."""

from collections.abc import Iterable, Mapping, Sequence

from starfray.files.toml_text import as_typed
from starfray.render.posts import escape_markdown
from starfray.render.rulebook import Rulebook
from starfray.text import fold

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
    homebrew = [
        (escape_markdown(each.name), each.kind, escape_markdown(each.summary)) for each in book.homebrew
    ]
    return "\n\n".join(
        [
            f"# {escape_markdown(book.title)}: rules and settings",
            f"{escape_markdown(book.credit)}. `starfray rules {book.id} --format markdown` prints this page.",
            f"{ORIGINS} A word in brackets gives the origin of the clause that it closes.",
            "## Rules",
            _table(("rule", "origin", "ruling"), rules),
            "## Words for homebrew",
            "What your own [actions, traits and tables](../homebrew.md) may name.",
            _table(("kind", "words"), ((kind, words_line(each, "`")) for kind, each in book.words.items())),
            *(["## Homebrew", _table(("name", "kind", "does"), homebrew)] if homebrew else []),
            "## Settings",
            "Change them in a scenario, in a house-rules file, or with `--set KEY=VALUE`.",
            _table(("key", "origin", "meaning", "value"), settings),
        ]
    )


def words_line(words: Mapping[str, str], mark: str = "") -> str:
    """Each word, with its label where that says more."""
    return ", ".join(
        f"{mark}{word}{mark}" + ("" if fold(label) == fold(word) else f" ({label})")
        for word, label in words.items()
    )


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (headings, ["---"] * len(headings), *rows))
