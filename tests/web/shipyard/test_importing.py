import io
import socket

import xlsxwriter
from playwright.sync_api import expect

from starfray.engine.registry import rule_set
from starfray.files.documents import MAX_FILE_BYTES
from starfray.storage.user_files import UserFiles

HOSTILE = '<img src=x onerror="window.hit=1"> {{1+1}} ../'


def workbook(*rows):
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
    return file.getvalue()


def upload(page, name, content):
    page.get_by_label("File", exact=True).set_input_files({"name": name, "mimeType": "", "buffer": content})


def test_a_spreadsheet_is_previewed_with_its_troubles_and_saved_only_when_asked(server, laptop):
    page = laptop(f"{server.lobby}/shipyard?rules=kloane")
    page.get_by_role("button", name="Import").click()
    window = page.get_by_role("dialog")
    upload(page, "huge.csv", b"x" * (MAX_FILE_BYTES + 1))
    expect(window.get_by_role("alert")).to_contain_text("the limit for a file is")
    rows = [["Name", "Class", "Hull", "Paint"], [HOSTILE, 3, 33, "teal"], ["Spare", 2], ["Impossible", 99]]
    upload(page, "../../fleet.xlsx", workbook(*rows))

    expect(window.get_by_role("article", name=HOSTILE)).to_contain_text("33")
    expect(window.get_by_role("alert")).to_contain_text("1 ship can't be imported")
    expect(window.locator(".sw-lines.sp-warning")).to_contain_text("Paint")
    files, game = UserFiles(server.folder), rule_set("kloane")
    assert files.own_designs(game).all() == []
    window.get_by_role("article", name="Spare").get_by_role("button", name="Leave out").click()
    window.get_by_role("group", name="Fill in Impossible").get_by_label("Class").fill("frigate")
    window.get_by_role("button", name="Fill in").click()
    expect(window.get_by_role("article")).to_have_count(2)
    window.get_by_role("article", name="Impossible").get_by_role("button", name="Leave out").click()
    window.get_by_role("button", name="Save 1 design").click()

    expect(window).to_have_count(0)
    expect(page.get_by_role("article", name=HOSTILE).locator(".sp-name")).to_have_text(HOSTILE)
    assert page.evaluate("window.hit") is None
    assert [(each.name, each.value.hull) for each in files.own_designs(game).all()] == [(HOSTILE, 33)]
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_text("Your designs as ship file").click()
    assert "hull = 33" in download.value.path().read_text()
    files.own_designs(game).get(HOSTILE).path.unlink()


def answer_to_the_start_of(server, header, body):
    """The rest of the body is never sent, so an answer shows that the server didn't wait for it."""
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        head = f"POST /referee/{server.secret}/upload HTTP/1.1\r\nHost: 127.0.0.1\r\n{header}\r\n\r\n"
        connection.sendall(head.encode() + body)
        return connection.recv(100).split()[1]


def test_an_upload_past_the_limit_is_refused_before_it_has_all_arrived(server):
    assert answer_to_the_start_of(server, f"Content-Length: {10 * MAX_FILE_BYTES}", b"") == b"413"
    chunk = f"{10 * MAX_FILE_BYTES:x}\r\n".encode() + b"x" * (MAX_FILE_BYTES + 1)
    assert answer_to_the_start_of(server, "Transfer-Encoding: chunked", chunk) == b"413"


def test_only_the_referee_may_prepare_or_upload(server):
    for secret in (server.start().guest("tv").secret, "wrong"):
        for path in ("shipyard", "builder", "builder?rules=osr", f"builder/{'0' * 12}"):
            assert server.http.get(f"/referee/{secret}/{path}").status_code == 403
        for path in ("upload", "open"):
            assert server.http.post(f"/referee/{secret}/{path}", content=b"Name: A").status_code == 403
