"""The web app on a socket."""

import os
import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import uvicorn

from paraph.app import Paraph
from paraph.errors import InvalidInput
from paraph.toolkit.pages.site import Site
from paraph.web.application import create_app

_DRAIN_SECONDS = 20


class Server:
    """It listens from the moment it is made, and answers for the length of `running`."""

    def __init__(
        self,
        app: Paraph,
        site: Site | None = None,
        *,
        host: str = "127.0.0.1",
        port: int = 0,
        proxies: Sequence[str] = (),
    ) -> None:
        """Port 0 takes a free one. Only `proxies` are believed about a client's address."""
        self.web = create_app(app, site)
        self._socket = _listen(host, port)
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        self.url = (
            f"http://{f'[{shown}]' if ':' in shown else shown}:{self._socket.getsockname()[1]}"
        )
        self._uvicorn = uvicorn.Server(
            uvicorn.Config(
                self.web,
                log_config=None,
                access_log=False,  # It would print the query, and so a sign-in link's secret.
                server_header=False,
                ws="none",
                lifespan="off",
                proxy_headers=bool(proxies),
                forwarded_allow_ips=list(proxies),
                timeout_graceful_shutdown=_DRAIN_SECONDS,
            )
        )

    @contextmanager
    def running(self) -> Iterator[None]:
        """On leaving, it waits for the requests under way."""
        thread = threading.Thread(
            target=self._uvicorn.run, args=([self._socket],), name="paraph-web", daemon=True
        )
        with self._socket:
            thread.start()
            try:
                yield
            finally:
                self.stop()
                thread.join()

    def stop(self) -> None:
        """Take no more requests. It returns at once, and is safe in a signal handler."""
        self.web.state.stopping = True
        self._uvicorn.should_exit = True


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        raise InvalidInput(
            f"Paraph cannot listen on {host}, port {port} "
            f"({os.strerror(number) if number > 0 else 'no such address'}). "
            "Choose another with --host or --port."
        ) from None
    # Connections inherit this option. Without it a small reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
