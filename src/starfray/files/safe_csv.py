"""CSV in which no text is run as a formula when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

_FORMULA = re.compile(r"'*\s*[=+\-@\t\r]")


def guarded(text: str) -> str:
    """With an apostrophe before what a spreadsheet would run, or before what looks guarded already."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_text(rows: Iterable[Sequence[object]], separator: str = ",") -> str:
    """Numbers stay numbers. Text is quoted, so that no other separator can split a formula out of it."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(
        [cell if type(cell) in (int, float) else guarded(str(cell)) for cell in row] for row in rows
    )
    return out.getvalue()
