import httpx
import pytest

SOCKET = "/_nicegui_ws/socket.io/?EIO=4&transport="
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "c3RhcmZyYXktdGVzdC0xNg==",
}


def statuses(server, headers):
    """Of a page, the API, the socket's polling and the socket itself."""
    headers = headers | {"Authorization": f"Bearer {server.secret}"}
    paths = (f"/referee/{server.secret}", "/api/battles", f"{SOCKET}polling")
    found = [server.http.get(path, headers=headers).status_code for path in paths]
    with server.http.stream("GET", f"{SOCKET}websocket", headers=headers | UPGRADE) as response:
        return [*found, response.status_code]


def test_the_tables_own_host_and_origin_get_in(server):
    assert statuses(server, {"Origin": server.url}) == [200, 200, 200, 101]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
        {"Host": "elsewhere.example", "X-Forwarded-Host": "localhost"},
        {"Origin": "https://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused_everywhere(server, headers):
    assert statuses(server, headers) == [403] * 4


def test_pages_are_not_stored_framed_or_named_to_other_sites(server):
    headers = httpx.Headers(server.http.get("/").headers)
    assert headers["Cache-Control"] == "no-store"
    assert headers["Referrer-Policy"] == "same-origin"
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
