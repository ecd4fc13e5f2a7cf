"""From an input on the referee's queue to its arrival at the last of 20 open pages.

python -m tests.benchmarks.page [--chromium]

The listeners are in another process, on the same clock. One listener alone is the baseline. With
--chromium they are real table views, timed to when the text is in the document.
"""

import argparse
import multiprocessing
import selectors
import shutil
import socket
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

PAGES = 20
CHANGES = 100
GAP_S = 0.15
TARGET_MS = 100
REQUEST = b"GET /api/events HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n"
NOTE_TIMES = """window.seen = {};
new MutationObserver(() => {
    const mark = document.querySelector(".stage")?.textContent.match(/change (\\d+)!/);
    if (mark) seen[mark[1]] ??= Date.now() / 1000;
}).observe(document, { subtree: true, childList: true, characterData: true });"""


def open_stream(port):
    stream = socket.create_connection(("127.0.0.1", port))
    stream.sendall(REQUEST)
    return stream


def sockets_listen(port, count, pipe):
    """Sends back when each change had reached them all."""
    selector = selectors.DefaultSelector()
    for _ in range(count):
        selector.register(open_stream(port), selectors.EVENT_READ, bytearray())
    pipe.send("ready")
    arrivals = []
    for change in range(CHANGES):
        mark = f"change {change}!".encode()
        buffers = [key.data for key in selector.get_map().values()]
        while not all(mark in buffer for buffer in buffers):
            for key, _ in selector.select():
                key.data.extend(key.fileobj.recv(2**16))
        arrivals.append(time.time())
        for buffer in buffers:
            buffer.clear()
        pipe.send("next")
    pipe.send(arrivals)


def browsers_listen(port, count, pipe):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        pages = [browser.new_page(viewport={"width": 390, "height": 800}) for _ in range(count)]
        for page in pages:
            page.add_init_script(NOTE_TIMES)
            page.goto(f"http://127.0.0.1:{port}/table")
            page.locator(".stage").wait_for()
        pipe.send("ready")
        arrivals = []
        for change in range(CHANGES):
            time.sleep(4 * GAP_S)  # so that asking does not slow what is measured
            for page in pages:
                page.wait_for_function("change => seen[change]", arg=change)
            arrivals.append(max(page.evaluate("change => seen[change]", change) for page in pages))
            pipe.send("next")
        pipe.send(arrivals)


def measure(box, listen, count, label):
    """Prints a row, and returns the 95th percentile."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    box.move("note", text="Quiet")
    listeners = context.Process(target=listen, args=(box.http.base_url.port, count, theirs))
    listeners.start()
    theirs.close()
    ours.recv()
    starts = []
    for change in range(CHANGES):
        time.sleep(GAP_S)
        starts.append(time.time())
        box.box.post(partial(box.box.referee.move, "note", {"text": f"change {change}!"}))
        ours.recv()
    delays = sorted(1000 * (end - start) for start, end in zip(starts, ours.recv(), strict=True))
    listeners.join()
    high = delays[round(0.95 * CHANGES) - 1]
    print(f"{label:32} {statistics.median(delays):8.1f} {high:8.1f} {delays[-1]:8.1f}", flush=True)
    return high


def main():
    from tests.device.page.running import bare_box

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chromium", action="store_true")
    listen = browsers_listen if parser.parse_args().chromium else sockets_listen
    print(f"{'ms, storing the move included':32} {'median':>8} {'95%':>8} {'worst':>8}")
    with tempfile.TemporaryDirectory() as folder, bare_box(Path(folder)) as box:
        box.start()
        measure(box, listen, 1, "1 page")
        with open_stream(box.http.base_url.port):  # and never read
            high = measure(box, listen, PAGES, f"{PAGES} pages and a stalled one")
    print(f"The target of {TARGET_MS} ms is {'met' if high <= TARGET_MS else 'missed'}.")
    return high > TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
