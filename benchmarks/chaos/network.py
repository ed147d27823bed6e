"""A network namespace for each seat, joined by a veth pair to one for everything else.

Nothing is added to the host's own network, and the namespaces are deleted at the end.
"""

import ctypes
import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

_CLONE_NEWNET = 0x40000000
_NOBODY = "02:00:00:00:ff:ff"
TO_DATABASE, TO_WORKER = DIRECTIONS = (0, 1)


def _ip(words: str) -> None:
    subprocess.run(["ip", *words.split()], check=True, capture_output=True)


def enter(namespace: str) -> None:
    """Move this thread, and the threads and processes that it goes on to start."""
    with Path("/var/run/netns", namespace).open() as handle:
        if ctypes.CDLL(None, use_errno=True).setns(handle.fileno(), _CLONE_NEWNET):
            raise OSError(ctypes.get_errno(), f"The namespace {namespace} cannot be entered")


class Cable:
    """One seat's veth pair. Each direction has the end that sends in it."""

    def __init__(self, hub: str, namespace: str, number: int) -> None:
        self.namespace, self._device = namespace, f"seat{number}"
        self._spaces = (namespace, hub)
        self._addresses = [f"10.0.{number}.{end + 1}" for end in DIRECTIONS]
        self._macs = [f"02:00:00:00:{number:02x}:{end + 1:02x}" for end in DIRECTIONS]
        self.hub_address = self._addresses[TO_WORKER]
        near, far = (f"name {self._device} address {mac}" for mac in self._macs)
        _ip(f"-n {namespace} link add {near} type veth peer {far} netns {hub}")
        for end, space in enumerate(self._spaces):
            _ip(f"-n {space} address add {self._addresses[end]}/24 dev {self._device}")
            _ip(f"-n {space} link set dev {self._device} addrgenmode none")  # No IPv6 chatter.
            _ip(f"-n {space} link set dev {self._device} up")
            self.mend(end)

    def cut(self, direction: int) -> None:
        """Address the frames to nobody. A firewall or a downed link would tell the sender."""
        self._address(direction, _NOBODY)

    def mend(self, direction: int) -> None:
        self._address(direction, self._macs[1 - direction])

    def sent(self, direction: int) -> int:
        """Return a count that grows with all that is sent, whether or not it arrives."""
        counters = psutil.net_io_counters(pernic=True, nowrap=False)[self._device]
        return counters.packets_recv if direction == TO_DATABASE else counters.packets_sent

    def _address(self, end: int, mac: str) -> None:
        neighbour = f"{self._addresses[1 - end]} lladdr {mac} dev {self._device} nud permanent"
        _ip(f"-n {self._spaces[end]} neighbour replace {neighbour}")


@contextmanager
def cables(count: int) -> Iterator[list[Cable]]:
    """Move this process to the hub. Yield no cables if the machine does not allow namespaces."""
    names = [f"paraph-chaos-{os.getpid()}-{end}" for end in ("hub", *range(count))]
    with ExitStack() as stack:
        try:
            for name in names:
                _ip(f"netns add {name}")
                stack.callback(_ip, f"netns delete {name}")
                _ip(f"-n {name} link set dev lo up")
            made = [Cable(names[0], name, number) for number, name in enumerate(names[1:])]
            enter(names[0])
        except (OSError, subprocess.CalledProcessError):
            made = []
        yield made
