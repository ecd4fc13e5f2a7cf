import asyncio
import os
import shutil
import socket
from contextlib import ExitStack
from functools import cache
from urllib.parse import urljoin

import fastapi.dependencies.models
import pytest
from fastapi._compat import ModelField
from starlette.datastructures import MutableHeaders

from fatebox.page import server
from fatebox.page.app import make_app
from tests.device.page.running import PATIENCE_S, Running, bare_box

PHONE = {"width": 390, "height": 800}
CHROMIUMS = ["chromium-headless-shell", "chromium", "chromium-browser"]  # the lightest first
FLAGS = [
    "--disable-gpu",  # imitating one costs more than all else
    "--disable-software-rasterizer",
    "--host-resolver-rules=MAP *.local 127.0.0.1",  # the box's name, with no look-up sent
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
    "--enable-features=NetworkServiceInProcess2",  # fewer processes pass fewer messages
    "--in-process-gpu",
]
if not os.environ.get("FATEBOX_PICTURES"):
    FLAGS.append("--force-gpu-mem-available-mb=0")  # pages are laid out, but no pixel is filled in
# The page gives up on a request within seconds, which a busy machine may well take.
PATIENT = f"AbortSignal.timeout = AbortSignal.timeout.bind(AbortSignal, {PATIENCE_S * 1000})"
# A window is used again at the same address, and must remember nothing of the test before.
FORGETTING = """try {
  for (const kept of [localStorage, sessionStorage]) {
    if (kept.test !== "%s") kept.clear();
    kept.test = "%s";
  }
} catch {}"""


@pytest.fixture(scope="session", autouse=True)
def validators_made_once():
    """Each box's routes are made anew, and most of that work is pydantic's for the same types."""
    make, made = ModelField.__post_init__, {}

    def once(field):
        same = field.field_info.annotation, repr(field.field_info.asdict()), repr(field.config)
        if same not in made:
            make(field)
            made[same] = field._type_adapter
        field._type_adapter = made[same]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ModelField, "__post_init__", once)
        yield


@pytest.fixture(autouse=True)
def patient_box(monkeypatch):
    """Or on a busy machine the box would give up on its own referee, or call a part hung."""
    monkeypatch.setattr("fatebox.page.routing.PATIENCE_S", PATIENCE_S)
    monkeypatch.setattr("fatebox.box.parts.HUNG_AFTER_S", PATIENCE_S)


@pytest.fixture(autouse=True)
def boxes_let_go():
    """FastAPI's caches hold every route that it has seen, and with it the whole box."""
    yield
    for each in vars(fastapi.dependencies.models).values():
        getattr(each, "cache_clear", lambda: None)()


@pytest.fixture(scope="session")
def own_port():
    """The same port for the same name, which nothing else on this machine is handed meanwhile."""
    with ExitStack() as stack:

        @cache
        def port(name):
            held = stack.enter_context(socket.socket())
            held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            held.bind(("", 0))  # it never listens, so a server can
            return held.getsockname()[1]

        yield port


@pytest.fixture
def box(tmp_path, request, monkeypatch, own_port):
    """For a browser it keeps one address, so that a page's hundred files are fetched once."""
    port = 0
    if "visit" in request.fixturenames:
        port = own_port("box")
        monkeypatch.setattr(server, "make_app", lambda *given: cacheable(make_app(*given)))
    with bare_box(tmp_path / "data", port=port) as running:
        yield running


def cacheable(app):
    async def serve(scope, receive, send):
        async def marking(message):
            if message.get("status") == 200 and scope["path"].startswith("/static/"):
                MutableHeaders(scope=message)["cache-control"] = "max-age=3600"
            await send(message)

        await app(scope, receive, marking)

    return serve


class Browser:
    """Opening a window costs more than most tests do, so they are used again."""

    def __init__(self, chromium):
        self.loop = asyncio.get_running_loop()
        self._chromium, self._used, self.wrong = chromium, [], []
        self._test = 0
        self._open()

    def _open(self):
        self._context = self._chromium.new_context(reduced_motion="reduce")
        self._context.set_default_timeout(PATIENCE_S * 1000)
        self._context.add_init_script(PATIENT)
        self._context.on("weberror", lambda event: self.wrong.append(event.error))
        self._context.on("console", self._note_blocked)

    def visit(self, url, size=PHONE, headers=None):
        """As the host, unless it is given `headers`, or a key in the address.

        A download carries no `headers`: visit `box.link` for that.
        """
        if headers is None and "key=" not in url:
            own = Running.keys.get(urljoin(url, "/"))
            headers = own and {"authorization": f"Bearer {own}"}
        spare = self._context.pages[len(self._used) :]
        page = spare[0] if spare else self._context.new_page()
        self._used.append((page, page.add_init_script(FORGETTING % (self._test, self._test))))
        page.set_viewport_size(size)
        page.set_extra_http_headers(headers or {})
        page.goto(url)
        return page

    def clear(self):
        used, self._used, self._test = self._used, [], self._test + 1
        for page, forgetting in used:
            forgetting.close()
            page.unroute_all()
            page.goto("about:blank")
        self._context.clear_cookies()
        # A test's `page.clock` cannot be taken out again.
        if used and "native code" not in used[0][0].evaluate("String(setTimeout)"):
            self._context.close()
            self._open()
        self.wrong = []

    def _note_blocked(self, line):
        if "Content Security" in line.text:
            self.wrong.append(line.text)


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    if not (program := next(filter(None, map(shutil.which, CHROMIUMS)), None)):
        pytest.skip("needs chromium; see .ci/tools.sh")
    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        browser = Browser(playwright.chromium.launch(executable_path=program, args=FLAGS))
        yield browser
        asyncio._set_running_loop(browser.loop)


@pytest.fixture
def visit(browser):
    """A script's error, or anything that the page tries to fetch from outside, fails the test."""
    # Playwright leaves its loop marked as running, which would stop another test's `asyncio.run`.
    asyncio._set_running_loop(browser.loop)
    yield browser.visit
    wrong = browser.wrong
    browser.clear()
    asyncio._set_running_loop(None)
    assert not wrong
