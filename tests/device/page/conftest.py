import shutil

import pytest

from tests.device.page.running import PATIENCE_S, bare_box

PHONE = {"viewport": {"width": 390, "height": 800}}


@pytest.fixture
def box(tmp_path):
    with bare_box(tmp_path / "data") as running:
        yield running


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium; see .ci/tools.sh")
    fake_webcam = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=fake_webcam)


@pytest.fixture
def visit(chromium):
    """Opens an address in a browser of its own. A script's error or a call abroad fails the test."""
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE_S * 1000)
    contexts, wrong = [], []

    def visit(url, **options):
        contexts.append(chromium.new_context(**PHONE | options, reduced_motion="reduce"))
        page, own = contexts[-1].new_page(), "/".join(url.split("/")[:3])
        page.set_default_timeout(PATIENCE_S * 1000)
        page.on("pageerror", wrong.append)
        page.on("console", lambda line: "Content Security" in line.text and wrong.append(line.text))
        page.on("request", lambda request: own in request.url or wrong.append(request.url))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not wrong
