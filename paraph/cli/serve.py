"""`paraph serve`: the review queue and the API, with a worker inside."""

import threading
from typing import Annotated

import typer

from paraph.cli import logs
from paraph.cli.common import AsJson, actor, print_json, warn
from paraph.cli.worker import Concurrency, Verbose, Workflows, on_stop_signal, open_app_with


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
    from paraph.settings.release import is_loopback
    from paraph.web import Site
    from paraph.web.server import Server
    from paraph.web.sessions import link_url

    exposed = not is_loopback(host)
    site = Site(url, any_host=exposed and url is None)
    with open_app_with(workflows) as app:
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

        on_stop_signal(stop)
        with server.running():
            if as_json:
                print_json({"url": address, "listening": server.url, "sign_in_link": link})
            else:
                typer.echo(f"Paraph is at {address}")
                if link:
                    typer.echo(f"Sign in as {first} with this link. It works once:\n  {link}")
                else:
                    typer.echo(f"For a sign-in link: paraph users link NAME --url {address}")
            worker.run() if worker else stopped.wait()
