import asyncio
import socket
import socketserver
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from types import SimpleNamespace
from unittest.mock import MagicMock, Mock

import ifaddr
import pytest
from playwright.sync_api import expect

from starfray.errors import InputError
from starfray.web import server as serving
from starfray.web.network import Network, likeliest_first, own_addresses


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


@pytest.mark.parametrize(
    "adapters",
    [
        [
            ("Hyper-V Virtual Ethernet Adapter", "vEthernet (Default Switch)", "192.168.80.1"),
            ("VMware Virtual Ethernet Adapter for VMnet8", "Ethernet 2", "192.168.12.1"),
            ("Microsoft Wi-Fi Direct Virtual Adapter", "Local Area Connection* 2", "192.168.137.1"),
            ("TAP-Windows Adapter V9", "Ethernet 3", "10.0.0.6"),
            ("Realtek PCIe GbE Family Controller", "Ethernet", "192.168.0.9"),
            ("Intel(R) AX201 160MHz", "Wi-Fi", "10.0.0.7"),
        ],
        [
            ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "192.168.80.1"),
            ("Hyper-V Virtual Ethernet Adapter #2", "vEthernet (External)", "10.0.0.7"),
        ],
        [
            ("bridge100", "bridge100", "192.168.64.1"),
            ("utun3", "utun3", "10.0.0.2"),
            ("en0", "en0", "10.0.0.7"),
        ],
    ],
)
def test_the_rooms_network_outranks_those_of_virtual_machines(monkeypatch, adapters):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, shown)]) for name, shown, ip in adapters]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert (own_addresses()[0], len(own_addresses())) == ("10.0.0.7", len(adapters))


@pytest.mark.parametrize(("number", "cause"), [(10048, "already in use"), (10013, "doesn't allow")])
def test_windows_reasons_for_refusing_a_port_are_put_in_words(monkeypatch, number, cause):
    monkeypatch.setattr(
        socket, "create_server", Mock(side_effect=OSError(number, "(while attempting to bind)"))
    )
    with pytest.raises(InputError, match=f"port 7827: .*{cause}"):
        Network(7827)


def test_the_server_never_runs_on_the_systems_usual_loop(monkeypatch):
    """On Windows that is the Proactor loop, whose listening socket closes when an accept fails."""
    loops = []

    async def serve(app):
        loops.append(type(asyncio.get_running_loop()))

    for name in ("add_api", "add_pages", "ui", "Guard"):
        monkeypatch.setattr(serving, name, Mock())
    monkeypatch.setattr(asyncio.events, "new_event_loop", type("Proactor", (asyncio.SelectorEventLoop,), {}))
    site = MagicMock(network=SimpleNamespace(serve=serve))
    # Playwright may have a loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(serving.run, site, lan=False, when_ready=print).result()
    assert loops == [asyncio.SelectorEventLoop]
