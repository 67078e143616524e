import contextlib
import csv
import io
import re
import zipfile

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from starfray.engine.registry import rule_set, rule_set_ids
from starfray.errors import InputError
from starfray.files.bundled import bundled_designs
from starfray.files.importing.ships import import_ships
from starfray.files.importing.writing_back import FileKind, export_designs, template

OSR, DOGFIGHT = rule_set("osr"), rule_set("dogfight")
HEAD = ["Name", "Length", "Hull", "Speed", "Weapon", "Damage"]
ROWS = [HEAD, ["Auk", 12, 1200, 4, "gun", "3d6"], ["", "", "", "", "gun", "3d6"], ["Émeu", 9, 20, 5, "", ""]]
FLEET = [("Auk", 1200, ["3d6", "3d6"]), ("Émeu", 20, [])]
SHEETS = {
    "semicolons": "Our fleet;;\n\nNAME;length (m);HULL;Speed;Weapon;Damage\nAuk;12,0;1.200;4;gun;3D6\n"
    ";;;;gun;3d6\n;;;;;\nÉmeu;9;20;5;;\nTotal;21;1220;9;;\n",
    "numbered": 'Name,Weapon 2,Damage 2,Hull,Length,Weapon 1,Weapon 1 damage\nAuk,gun,3d6,"1,200",12,'
    "gun,3d6\nÉmeu,,,20,9,-,-\n",
    "tabs": "Ship\tLength\tHull\tWeapons\nAuk\t12 m\t1 200\t2 x gun 3d6\nÉmeu\t9\t20\tnone\n",
    "repeated": "Name,Length,Hull,Weapon,Damage\nAuk,12,1200,a,3d6\nAuk,12,1200,b,3d6\nÉmeu,9,20,,\n",
    "on its side": "Name,Auk,Émeu\nLength,12,9\nHull,1200,20\nWeapon,gun\nDamage,3d6\nCount,2\n",
}
AWKWARD = [
    "=1+1",
    "-2",
    "@x",
    "'=a",
    '"Q"',
    "Hull: 5; Speed: 2",
    "2 Guns (3)",
    "none",
    "Total",
    "gun 3d6",
    "**b**",
]


def fleet(result):
    assert result.failed == []
    return [(each.name, each.hull, [weapon.damage for weapon in each.weapons]) for each in result.designs]


def xlsx(rows, far_cell=None):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for index, row in enumerate(rows):
            sheet.write_row(index + 2, 1, row)
        if far_cell:
            sheet.write(far_cell, "x")
    return file.getvalue()


def packed(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def ods(rows, last_row="<table:table-cell table:number-columns-repeated='1024'/>"):
    cell = "<table:table-cell office:value-type='string'><text:p>{}</text:p></table:table-cell>".format
    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    body += f"<table:table-row table:number-rows-repeated='1048000'>{last_row}</table:table-row>"
    return packed(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content><table:table table:name='A'>{body}</table:table>"
            "</office:document-content>",
        }
    )


@pytest.mark.parametrize("kind", FileKind)
@pytest.mark.parametrize("id", rule_set_ids())
def test_every_bundled_design_and_template_imports_again_unchanged(id, kind):
    rules = rule_set(id)
    designs = list(bundled_designs(rules).values())
    result = import_ships(export_designs(rules, designs, kind), f"fleet.{kind}", rules)
    assert (result.designs, result.unread, result.failed) == (designs, [], [])
    assert len(import_ships(template(rules, kind), f"blank.{kind}", rules).designs) == 2


@pytest.mark.parametrize("kind", FileKind)
def test_awkward_names_survive_and_are_no_formulas(kind):
    ship = bundled_designs(OSR)["xwing"]
    designs = [
        replace(
            ship, name=name, description=f"{name}\n\nAC: 3", weapons=(replace(ship.weapons[0], name=name),)
        )
        for name in AWKWARD
    ]
    content = export_designs(OSR, designs, kind)
    assert import_ships(content, f"fleet.{kind}", OSR).designs == designs
    if kind is FileKind.CSV:
        cells = [cell for row in csv.reader(io.StringIO(content.decode())) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    if kind is FileKind.XLSX:
        assert b"<f>" not in zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize("layout", SHEETS)
def test_a_fleet_is_the_same_however_its_sheet_was_saved(layout):
    assert fleet(import_ships(SHEETS[layout].encode("utf-8-sig"), "fleet.csv", DOGFIGHT)) == FLEET


@pytest.mark.parametrize("write", [xlsx, ods])
def test_workbooks_are_read(write):
    assert fleet(import_ships(write(ROWS), "upload", DOGFIGHT)) == FLEET


def test_utf8_without_a_mark_is_read_as_utf8():
    text = "Craft:Tern\nSize:Tiny (14m long)\nAC:22\nHP:80\nMove:9\nWeapon:Gun\nAttack:+4\nDamage:5d10×2\n"
    assert import_ships(text.encode(), "tern.txt", OSR).designs[0].weapons[0].damage == "5d10x2"


def test_a_fault_names_its_cell_and_loses_no_other_ship():
    result = import_ships("Name,Length,Hull,Paint\nAuk,12,lots,red\nBrant,9,20,blue\n", "f.csv", DOGFIGHT)
    assert [each.name for each in result.designs] == ["Brant"]
    assert result.failed[0].message == 'f.csv, cell C2, Hull: expected a whole number, not "lots".'
    assert [(each.where, each.text) for each in result.unread] == [("cell D1", 'the column "Paint"')]


def test_blocks_are_told_apart_and_strange_lines_are_listed():
    text = (
        "Auk\nLength 12, Hull 30\nSensor range: 9\nWeapons:\n- tail gun 2d8, rear, reach 2\nBrant\nLength: 9"
    )
    result = import_ships(f"{text}\nHull: 20", "", DOGFIGHT)
    assert fleet(result) == [("Auk", 30, ["2d8"]), ("Brant", 20, [])]
    assert (result.designs[0].weapons[0].fields, result.designs[0].weapons[0].reach) == (("behind",), 2)
    assert [(each.where, each.text) for each in result.unread] == [("line 3", "Sensor range: 9")]


def test_the_other_games_blocks_use_their_own_words():
    [frigate] = import_ships("Auk\nClass: Frigate\nArmor Class: 13", "", rule_set("kloane")).designs
    assert (frigate.ship_class, frigate.ac) == (3, 13)
    text = (
        "Auk\nMC: B\nTonnage: 9\nHP: 90\nAC: 14\nSpeed: 9\nWeapons: 2 medium ballistas (port), light catapult"
    )
    [brig] = import_ships(text, "", rule_set("starborn")).designs
    assert [(w.type, w.arc) for w in brig.weapons] == [
        *[("medium ballista", "port")] * 2,
        ("light catapult", "fore"),
    ]


def test_a_ship_file_keeps_its_good_designs():
    text = '[[designs]]\nname = "A"\nhul = 3\n\n[[designs]]\nname = "B"\nlength = 9\nhull = 20\n'
    result = import_ships(text, "ours.toml", DOGFIGHT)
    assert [each.name for each in result.designs] == ["B"]
    assert "line 3" in result.failed[0].message


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: "x" * 5_000_001, "5 MB"),
        (lambda: "Name,Length,Hull\n" + "".join(f"S{n},9,9\n" for n in range(2_001)), "2,000 ships"),
        (lambda: "Name: A\n" * 2_001, "2,000 ships"),
        (lambda: packed({"content.xml": " " * 50_000_001}), "50 MB unpacked"),
        (lambda: xlsx(ROWS, "XFD1048576"), "2,000,000 cells"),
        (lambda: ods(ROWS, "<table:table-cell office:value='1'/>"), "2,000,000 cells"),
        (lambda: xlsx(ROWS)[:900], "isn't a spreadsheet"),
        (lambda: 'Name,Length,Hull\n"Auk,9,9\nBrant,9,9\n', "row 2: a quote"),
    ],
)
def test_a_file_that_is_too_large_or_broken_is_refused(make, message):
    with pytest.raises(InputError, match=message):
        import_ships(make(), "upload", DOGFIGHT)


BITS = [
    *("Name", "Size", "AC", "Hull", "Class", "Move", "Crew", "Weapon", "Damage", "Attack", "Arc", "tiny"),
    *("Name: A\nSize: tiny\nAC: 9\nHP: 9\n", "Name,Size,Hull,Weapon\n", "\nWeapon: ", "\nMove: ", "\nCrew: "),
    *("4d6", "2", "0", "1,200", "fire-linked", "two", "DR 5", "PB +1", "²", "٣", *":;,-()\"\t\n []|/x"),
]  # fmt: skip


@pytest.mark.parametrize("id", rule_set_ids())
@given(st.lists(st.sampled_from(BITS) | st.text(max_size=3), max_size=40), st.sampled_from(["", "a.csv"]))
def test_any_text_gives_designs_or_a_clear_error(id, bits, name):
    with contextlib.suppress(InputError):
        result = import_ships("".join(bits), name, rule_set(id))
        assert all(re.search(r"(line|row|column|cell) [A-Z0-9]", each.message) for each in result.failed)
        assert (
            import_ships(
                export_designs(rule_set(id), result.designs, FileKind.BLOCK), "", rule_set(id)
            ).designs
            == result.designs
        )


@pytest.mark.parametrize("typed", ["1-", "5%", "1-2", "3D+1", "150K", "(1)", "2026-01-02"])
def test_what_only_starts_like_a_number_spoils_itself_and_nothing_else(typed):
    [found] = import_ships(f"Name,Length,Hull,Handling\nAuk,9,9,{typed}", "f.csv", DOGFIGHT).found
    [note] = [note for note in found.notes if "Handling" in note]
    assert (found.design.handling, note.startswith("cell D2"), typed in note) == (0, True, True)


@pytest.mark.parametrize(
    "text",
    [
        "Remarks,Name,Description,Length,Hull,Weapon,Damage\nseen,Auk,Slow,12,20,gun,3d6\nseen,,,,,gun,3d6\n",
        "Name: Auk\nDescription: Slow\nRemarks: seen\nLength: 12\nHull: 20\nWeapons: 2 x gun 3d6\n",
    ],
)
def test_remarks_beside_a_description_are_listed_and_spoil_no_ship(text):
    result = import_ships(text, "fleet", DOGFIGHT)
    assert fleet(result) == [("Auk", 20, ["3d6", "3d6"])]
    assert result.designs[0].description == "Slow"
    assert ["Remarks" in each.text for each in result.unread] == [True]
