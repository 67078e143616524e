import io
import re
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from starfray.engine.registry import rule_set
from starfray.errors import InputError
from starfray.files.importing.ships import import_ships

DOGFIGHT = rule_set("dogfight")
SAMPLES = Path(__file__).parent / "samples"


def saved(kind):
    return (SAMPLES / f"fleet.{kind}").read_bytes()


def rewritten(content, pattern, replacement):
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(pattern, replacement, old.read(name)))
    return file.getvalue()


@pytest.mark.parametrize("kind", ["ods", "xlsx", "xls", "csv"])
def test_a_sheet_that_libreoffice_saved_imports(kind):
    result = import_ships(saved(kind), f"fleet.{kind}", DOGFIGHT)
    assert [(s.name, s.hull, s.shields, s.speed, [w.damage for w in s.weapons]) for s in result.designs] == [
        ("Auk", 1200, 8, 4, ["3d6", "2d8"]),
        ("Émeu", 20, 0 if kind == "csv" else 8, 0, []),  # CSV has no merged cells.
        ("Brant", 35, 0, 3, ["2d6"]),
    ]
    assert [note for each in result.found for note in each.notes if note.startswith("cell")] == [
        'cell D7, Shields: the cell holds an error, "#DIV/0!". So the usual applies: Shields (0).'
    ]
    assert [each.text for each in result.unread] == ["Harbour patrol", "Total, 1255"]


@pytest.mark.parametrize(
    ("kind", "pattern", "replacement"),
    [
        ("xlsx", rb"<v>35</v>", b""),
        ("xlsx", rb"<v>35</v>", b"<v></v>"),
        ("ods", rb' office:value-type="float" office:value="35".*?</table:table-cell>', b"/>"),
    ],
)
def test_a_formula_with_no_stored_value_is_reported(kind, pattern, replacement):
    [failed] = import_ships(rewritten(saved(kind), pattern, replacement), "fleet", DOGFIGHT).failed
    assert "cell C7, Hull: this formula has no stored value" in failed.message


def test_the_zero_that_a_script_stores_for_a_formula_is_no_value_and_ships_in_columns_share_cells_too():
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for index, row in enumerate(
            [["Name", "Auk", "Brant"], ["Length"], ["Hull", 9, 8], ["Speed", "=1+1", 0]]
        ):
            sheet.write_row(index, 0, row)
        sheet.merge_range("B2:C2", 12)
    auk, brant = import_ships(file.getvalue(), "fleet.xlsx", DOGFIGHT).found
    assert (auk.design.length, brant.design.length) == (12, 12)
    assert ["no stored value" in " ".join(each.notes) for each in (auk, brant)] == [True, False]


@pytest.mark.parametrize("length", [8, 600, 3000])
def test_a_damaged_xls_is_refused(length):
    with pytest.raises(InputError, match="isn't a spreadsheet that can be read"):
        import_ships(saved("xls")[:length], "fleet.xls", DOGFIGHT)
