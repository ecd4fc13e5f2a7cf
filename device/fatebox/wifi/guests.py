"""The phones on the box's own network: whether there are any, and their checks for the internet.

A phone that gets the wrong answer to its check opens a sign-in window, which forgets its cookies,
and one that gets none may leave. So each gets the answer that it hopes for. systemd/wifi-names.conf
leads the checks here.
"""

import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

_APPLE = b"<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>\n"
_ANSWERS = {
    "/generate_204": b"",
    "/connecttest.txt": b"Microsoft Connect Test",
    "/ncsi.txt": b"Microsoft NCSI",
}


def anyone_on(interface: str) -> bool:
    """NetworkManager does not know. In doubt there is someone, so that nobody is cut off."""
    command = ["iw", "dev", interface, "station", "dump"]
    with suppress(OSError, subprocess.SubprocessError):
        return bool(subprocess.run(command, capture_output=True, timeout=3, check=True).stdout)
    return True


class Checks(ThreadingTCPServer):
    """Answers on its own thread until it is closed. Its bare address leads to the `page`."""

    allow_reuse_address = daemon_threads = True

    def __init__(self, address: tuple[str, int], page: Callable[[], str]) -> None:
        super().__init__(address, _Check)
        self.page = page
        threading.Thread(target=self.serve_forever, name="Wi-Fi checks", daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, request: object, client_address: object) -> None:
        """A phone that hangs up is nothing for the log."""


class _Check(BaseHTTPRequestHandler):
    server: Checks
    timeout = 5

    def do_GET(self) -> None:
        if self.headers.get("host", "").partition(":")[0] == self.server.server_address[0]:
            body = b""
            self.send_response(303)
            self.send_header("location", f"http://{self.server.page()}/")
        else:  # Apple asks under many paths
            body = _ANSWERS.get(self.path.partition("?")[0], _APPLE)
            self.send_response(200 if body else 204)
            self.send_header("content-type", "text/html" if body == _APPLE else "text/plain")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass
