import os
import shutil
from collections import defaultdict
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.serving import Server

LAPTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PATIENCE = 20_000
_THRIFTY = [
    # Draw straight to memory, with no imitation of a graphics card.
    "--disable-gpu",
    "--disable-software-rasterizer",
    # A device's pages share one process, which keeps its compiled scripts from one test to the next.
    "--renderer-process-limit=1",
    "--disable-site-isolation-trials",
    "--js-flags=--no-flush-bytecode --min-semi-space-size=32 --no-maglev --no-opt",
]


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("data"))
    yield running
    running.stop()


@pytest.fixture
def server(shared_server):
    """One server for all tests. A traceback in its log fails the test that caused it."""
    before = len(shared_server.errors)
    yield shared_server
    assert "Traceback" not in shared_server.errors[before:], shared_server.errors[before:]


@pytest.fixture
def own_server(tmp_path):
    """Starts a server that the test may kill, with more of `serve`'s options."""
    started = []

    def start(*options, **more):
        started.append(Server(tmp_path, *options, **more))
        return started[-1]

    yield start
    for each in started:
        each.stop()


def find_chromium(playwright):
    """The headless shell is the same browser without its window, which makes a page much cheaper to open."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, (*names, playwright.chromium.executable_path))), None)


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        if path is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium isn't installed.")
        browser = playwright.chromium.launch(executable_path=path, args=_THRIFTY)
        expect.set_options(timeout=PATIENCE)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def spare_devices():
    """Browser contexts that earlier tests have finished with, by their options. They keep only the cache."""
    return defaultdict(list)


@pytest.fixture
def visit(chromium, spare_devices):
    """Opens a page on a device of its own. A script error or a request to elsewhere fails the test."""
    contexts, faults = [], []

    def note_if_outside(request):
        parts = urlsplit(request.url)
        if parts.hostname and not parts.hostname.startswith("127.") and parts.hostname != "localhost":
            faults.append(f"request to {request.url}")

    def open_page(url, device, before=None, **options):
        """`before` gets the page before it loads anything, and `options` go to its browser context."""
        # Animation without a graphics card would take most of the tests' time.
        options = {"reduced_motion": "reduce"} | device | options
        # `before` may change the context for good, or want to see every response.
        spares = None if before else spare_devices[repr(options)]
        context = spares.pop() if spares else chromium.new_context(**options)
        if spares is not None and not context.pages:
            context.new_page()  # It stays blank, and keeps the device's process alive between tests.
        contexts.append((context, spares))
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.on("request", note_if_outside)
        if before:
            before(page)
        page.goto(url)
        page.wait_for_function("window.did_handshake")
        return page

    yield open_page
    for context, spares in contexts:
        if spares is None:
            context.close()
            continue
        for page in context.pages[1:]:
            page.close()
        context.clear_cookies()
        context.set_offline(False)
        spares.append(context)
    assert not faults


@pytest.fixture
def laptop(visit):
    return lambda url, **options: visit(url, LAPTOP, **options)


@pytest.fixture
def phone(visit):
    return lambda url, **options: visit(url, PHONE, **options)
