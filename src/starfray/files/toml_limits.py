"""Keeps TOML parsers from text that would cost them far more time and memory than its length suggests."""

import re
from itertools import accumulate

MAX_DEPTH = 16
MAX_TABLES = 100_000
MAX_VALUES = 250_000

# A closing quote is optional, so that no part of the text is looked at twice.
_STRING_OR_COMMENT = re.compile(
    r'"""[\s\S]*?(?:"{3,5}|\Z)|"[^"\n]*"?' r"|'''[\s\S]*?(?:'{3,5}|\Z)|'[^'\n]*'?|#.*"
)
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]+){{{MAX_DEPTH}}}")
_DOTTED_KEY = re.compile(r"\.[\w \t-]+(?:=|\](?!\]))")
_BRACKET = re.compile(r"[\[\]{}]")


def check_limits(text: str) -> None:
    """Raises ValueError, with the cause."""
    if text.count("\n") > MAX_VALUES:
        raise ValueError(f"the limit is {MAX_VALUES:,} lines")
    bare = _bare(text)
    if bare.count(",") + bare.count("=") > MAX_VALUES:
        raise ValueError(f"the limit is {MAX_VALUES:,} values")
    if bare.count(".") + bare.count("{") + bare.count("[") - bare.count("[[") > MAX_TABLES:
        raise ValueError(f"the limit is {MAX_TABLES:,} tables and lists")
    if long := _LONG_KEY.search(bare):
        line = bare.count("\n", 0, long.start()) + 1
        raise ValueError(f"the key on line {line} has too many dots. The limit is {MAX_DEPTH} parts")
    brackets = _BRACKET.findall(bare)[: 4 * MAX_TABLES]
    if max(accumulate(1 if each in "[{" else -1 for each in brackets), default=0) > MAX_DEPTH:
        raise ValueError(f"a value is too deeply nested. The limit is {MAX_DEPTH} levels")


def dotted_keys(text: str) -> int:
    """With those that head a `[single.table]`."""
    return len(_DOTTED_KEY.findall(_bare(text)))


def _bare(text: str) -> str:
    """With a letter in place of each string and comment, and every line where it was."""
    text = text.replace("\\\\", "s").replace('\\"', "s")
    return _STRING_OR_COMMENT.sub(lambda found: "s" + "\n" * found[0].count("\n"), text)
