"""`paraph worker` and `paraph serve`: the commands that run until they are told to stop."""

import logging
import os
import signal
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from paraph.cli import logs
from paraph.cli.opening import load_workflows, open_app
from paraph.errors import InvalidInput
from paraph.toolkit.commands.options import FAILED, AsJson, actor
from paraph.toolkit.commands.printing import print_result, warn

if TYPE_CHECKING:
    from paraph import Paraph
    from paraph.engine.workers import Worker

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)

Workflows = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[WORKFLOW]...",
        help="As module:attribute or file.py:attribute, besides those of the settings.",
        show_default=False,
    ),
]
Concurrency = Annotated[int, typer.Option(help="The most runs to drive at once.")]
Verbose = Annotated[bool, typer.Option("--verbose", help="Log each node too.")]


def worker(
    workflows: Workflows = None, concurrency: Concurrency = 16, verbose: Verbose = False
) -> None:
    """Advance queued runs, and take over those of dead processes.

    SIGTERM or Ctrl-C lets each run finish its step. A second one ends the worker at once.
    """
    with _open_app_with(workflows) as app:
        working = app.worker(concurrency=concurrency)
        logs.as_json_lines(verbose=verbose)
        _on_stop_signal(working.stop)
        _work(working)


def serve(
    workflows: Workflows = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    url: Annotated[
        str | None, typer.Option(help="The address that users type, behind a proxy.")
    ] = None,
    proxies: Annotated[
        list[str] | None,
        typer.Option("--proxy", metavar="ADDRESS", help="Believe this proxy's X-Forwarded-For."),
    ] = None,
    with_worker: Annotated[
        bool, typer.Option("--worker/--no-worker", help="Advance runs in this process too.")
    ] = True,
    concurrency: Concurrency = 16,
    name: Annotated[
        str | None,
        typer.Option("--as", metavar="NAME", help="The first user's name. Default: your login."),
    ] = None,
    verbose: Verbose = False,
    as_json: AsJson = False,
) -> None:
    """Serve the review queue and the API, and advance queued runs.

    With no users yet, it adds one with every built-in role and prints a link that signs them in.
    SIGTERM or Ctrl-C lets requests and steps finish. A second one ends the server at once.
    """
    from paraph.engine.os_signals import wait_heeding_signals
    from paraph.settings.release import is_loopback
    from paraph.toolkit.pages.site import Site, link_url
    from paraph.web.server import Server

    exposed = not is_loopback(host)
    site = Site(url, any_host=exposed and url is None)
    with _open_app_with(workflows) as app:
        worker = app.worker(concurrency=concurrency) if with_worker else None
        server = Server(app, site, host=host, port=port, proxies=proxies or ())
        address, link, stopped = site.origin or server.url, None, threading.Event()
        if not app.accounts.users() and app.accounts.add_first(first := actor(name)):
            link = link_url(address, app.accounts.link(first, actor=first))
        if exposed and not address.startswith("https"):
            warn(
                "Passwords will cross the network unencrypted. Put HTTPS in front, and give --url."
            )
        logs.as_json_lines(verbose=verbose)

        def stop() -> None:
            server.stop()
            worker.stop() if worker else stopped.set()

        _on_stop_signal(stop)
        with server.running():
            hint = f"For a sign-in link: paraph users link NAME --url {address}"
            if link:
                hint = f"Sign in as {first} with this link. It works once:\n  {link}"
            data = {"url": address, "listening": server.url, "sign_in_link": link}
            print_result(as_json, data, f"Paraph is at {address}", hint)
            _work(worker) if worker else wait_heeding_signals(stopped)


def _work(worker: "Worker") -> None:
    """Run the worker. If it is stuck, end the process, so that a service manager starts another."""
    from paraph.engine.workers.worker import Stuck

    try:
        worker.run(give_up=True)
    except Stuck as error:
        logging.getLogger("paraph").critical("Exiting. %s", error)
        os._exit(FAILED)  # An ordinary exit would wait for the very threads that hang.


def _open_app_with(workflows: list[str] | None) -> "Paraph":
    for name in workflows or ():
        if ":" not in name:
            raise InvalidInput(f"{name!r} does not name a workflow. Write it as module:attribute.")
    return open_app(more=load_workflows(*workflows or ()))


def _on_stop_signal(stop: Callable[[], None]) -> None:
    """The first signal calls `stop`. The second ends the process."""

    def drain(*_: object) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        stop()

    for number in _STOP_SIGNALS:
        signal.signal(number, drain)
