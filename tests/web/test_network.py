import socket
import socketserver
import threading
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from starfray.errors import InputError
from starfray.web.network import Network, likeliest_first


class Relay(socketserver.BaseRequestHandler):
    """Stands in for a tunnel: it passes bytes both ways, with the browser's own Host and Origin."""

    def handle(self):
        with socket.create_connection(self.server.behind) as upstream:
            threading.Thread(target=self.pass_on, args=(upstream, self.request), daemon=True).start()
            self.pass_on(self.request, upstream)

    def pass_on(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)


@pytest.fixture
def proxy():
    with socketserver.ThreadingTCPServer(("127.0.0.3", 0), Relay) as relay:
        relay.daemon_threads = True
        relay.url = "http://{}:{}".format(*relay.server_address)
        threading.Thread(target=relay.serve_forever, args=(0.02,), daemon=True).start()
        yield relay
        relay.shutdown()


def test_a_player_plays_through_a_proxy_named_by_public_url(own_server, server, proxy, phone):
    proxy.behind = ("127.0.0.1", server.port)
    assert server.http.get(proxy.url).status_code == 403
    public = own_server("--public-url", f"{proxy.url}/")
    proxy.behind = ("127.0.0.1", public.port)
    game = public.start()
    link = public.call("POST", f"/battles/{game.id}/links", {"name": "Ila", "posts": ["0"]})["link"]
    assert link.startswith(f"{proxy.url}/seat/")
    page = phone(link)
    page.locator(".sf-confirm").tap()
    expect(page.locator(".sf-table")).to_contain_text("Movement")
    assert game.view()["undo_depth"] == 1
    # Some proxies put the server's own address in Host, and pass on only the Origin.
    assert public.request("GET", "/battles", Origin=proxy.url).status_code == 200
    assert public.request("GET", "/battles", Origin="https://elsewhere.example").status_code == 403


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("HTTPS://Table.Example.org:443/", "https://table.example.org"),
        (" http://table.example.org:8000 ", "http://table.example.org:8000"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_a_public_url_is_read_as_a_browser_would_send_it(typed, meant):
    network = Network(0, typed)
    network.socket.close()
    assert network.shared_urls == [meant]


@pytest.mark.parametrize(
    "typed", ["table.example.org", "https://x.example/table", "ftp://x", "http://x:port"]
)
def test_a_public_url_that_cannot_work_is_refused(typed):
    with pytest.raises(InputError, match="a scheme and a host"):
        Network(0, typed)


def test_a_port_in_use_is_named_with_the_way_out(server):
    with pytest.raises(InputError, match=f"port {server.port}: .*in use.*--port"):
        Network(server.port)


def test_home_wifi_is_offered_first_and_public_addresses_never():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "10.0.0.7"),
        ("eth1", "169.254.3.4"),
        ("ppp0", "1.2.3.4"),
        ("wlan0", "192.168.1.20"),
    ]
    assert likeliest_first(interfaces) == ["192.168.1.20", "10.0.0.7", "172.17.0.1"]
