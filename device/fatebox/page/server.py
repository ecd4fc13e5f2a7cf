"""The application under uvicorn."""

import socket

import uvicorn

from fatebox.page.app import make_app
from fatebox.page.routing import Served
from fatebox.page.sources import PageSources

_MOST_CONNECTIONS = 400


class Server:
    def __init__(self, served: Served, sources: PageSources) -> None:
        self._feed = served.feed
        served.keys.on_revoked = self._feed.wake
        config = uvicorn.Config(
            make_app(served, sources),
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,  # an address may hold a key
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self, listening: socket.socket) -> None:
        self._uvicorn.run([listening])

    def stop(self) -> None:
        """For any thread."""
        self._feed.close()
        self._uvicorn.should_exit = True
