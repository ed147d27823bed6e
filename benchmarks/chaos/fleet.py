"""The workers, and the service manager that starts one again whenever it ends."""

import faulthandler
import multiprocessing
import multiprocessing.forkserver
import os
import signal
import sys
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Self
from unittest import mock

import psutil

from benchmarks.chaos import clocks, network, servers, stock
from benchmarks.chaos.common import AT_ONCE, PARAPH, SEATS, SPARED_SEATS, in_background
from benchmarks.chaos.network import DIRECTIONS, Cable
from benchmarks.chaos.proxy import Proxy
from paraph.cli import main as paraph_command

# A worker forks from a process that has done the slow imports. The clocks must come first.
_PRELOADED = [
    "benchmarks.chaos.clocks",
    __name__,
    "paraph.app",
    "paraph.audit",
    "paraph.cli.serve",
    "paraph.engine.workers",
    "paraph.retention",
]


def _work(side: str, url: str, namespace: str | None, clock: Path, log: Path) -> None:
    with log.open("a") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    print(f"Process {os.getpid()} starts.", flush=True)
    faulthandler.register(signal.SIGUSR1)  # So that a stuck worker can be asked for its stacks.
    if namespace:
        network.enter(namespace)
    clocks.follow(clock)
    os.environ["PARAPH_DATABASE_URL"] = url
    if side == PARAPH:
        workflows = "benchmarks.chaos.workflows:WORKFLOWS"
        sys.argv = ["paraph", "worker", workflows, "--concurrency", str(AT_ONCE)]
        paraph_command()
    else:
        stock.work()


class Seat:
    """One machine. It has a worker of each side, and the two share their fate."""

    def __init__(self, number: int, cable: Cable | None, proxies: dict[str, Proxy], logs: Path):
        self.number, self.spared = number, number < SPARED_SEATS
        self.cable, self.proxies, self._logs = cable, proxies, logs
        self.clock = logs / f"clock-{number}"
        clocks.set_ahead(self.clock, 0)
        self.processes: dict[str, psutil.Process] = {}
        self.told_to_end: set[int] = set()
        self.locks = {part: threading.Lock() for part in ("process", "cable", "clock")}
        """A part suffers one fault at a time."""

    @property
    def pid(self) -> int:
        return self.processes[PARAPH].pid

    def arguments(self, side: str) -> tuple:
        url, namespace = servers.url(*self.proxies[side].address), None
        if self.cable:
            namespace = self.cable.namespace
        return side, url, namespace, self.clock, self._logs / f"{side}-{self.number}.log"

    def send(self, number: int) -> None:
        for process in self.processes.values():
            if number in (signal.SIGKILL, signal.SIGTERM):
                self.told_to_end.add(process.pid)
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    @property
    def lines(self) -> list[Cable | Proxy]:
        """What must be cut to part this seat from the database. Paraph's comes first."""
        return [self.cable] if self.cable else list(self.proxies.values())

    def sent(self, directions: tuple[int, ...] = DIRECTIONS) -> int:
        return sum(map(self.lines[0].sent, directions))


class Fleet:
    def __init__(
        self, sides: tuple[str, ...], cables: list[Cable], database: servers.Servers, logs: Path
    ) -> None:
        self.seats = []
        for number in range(SEATS):
            cable = cables[number] if cables else None
            host = cable.hub_address if cable else "127.0.0.1"
            proxies = {side: Proxy(host, lambda: database.addressed.port) for side in sides}
            self.seats.append(Seat(number, cable, proxies, logs))
        self.own_exits: Counter[int] = Counter()
        """How often one of Paraph's workers ended unasked, by exit code."""
        self._children, self._over = {}, threading.Event()
        self._context = multiprocessing.get_context("forkserver")
        self._context.set_forkserver_preload(_PRELOADED)

    def __enter__(self) -> Self:
        with mock.patch.dict(os.environ, clocks.ENVIRONMENT):
            multiprocessing.forkserver.ensure_running()
        self._start_missing()
        self._manager = in_background(self._manage)
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()
        self._manager.join()
        for child in self._children.values():
            child.kill()
            child.join()

    def _manage(self) -> None:
        while not self._over.wait(0.1):
            self._start_missing()

    def _start_missing(self) -> None:
        for seat in self.seats:
            for side in seat.proxies:
                if old := self._children.get((seat, side)):
                    if old.is_alive():
                        continue
                    if side == PARAPH and old.pid not in seat.told_to_end:
                        self.own_exits[old.exitcode] += 1
                child = self._context.Process(target=_work, args=seat.arguments(side))
                child.start()
                self._children[seat, side] = child
                with suppress(psutil.NoSuchProcess):
                    seat.processes[side] = psutil.Process(child.pid)
