"""The payment that both sides run, and the workflows that are faults in themselves."""

import asyncio
import base64
import operator
import os
import secrets
import sys
import threading
import time
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Annotated

import psycopg
from langgraph.graph import START, StateGraph
from langgraph.types import RetryPolicy, Send
from pydantic import BaseModel

from benchmarks.chaos.common import PARAPH
from benchmarks.chaos.onboarding import ONBOARDING, SCREENING
from benchmarks.chaos.witness import report
from paraph import Workflow
from paraph.nodes import approval, effect, transaction

THINKING, CALLING, CALL_TIMEOUT = 0.4, 0.15, 1.5
BULK = 6_000_000
"""More bytes than the sockets between the database and a worker can hold."""
THINKERS = ("draft", "check", "file")


class Payment(BaseModel):
    name: str
    trail: Annotated[list[str], operator.add] = []
    """A random mark from each thinking node. A node that ran twice made two different ones."""


class Mischief(Payment):
    amount: float = 0
    bulk: str = ""


def book(side: str, state: Payment, connection: psycopg.Connection) -> None:
    connection.execute("insert into public.booked values (%s, %s)", [side, state.name])
    report(side, "book", state, takes=CALLING / 3)


def payment(side: str, sign, keyed, keyless, booked, **keyless_options) -> StateGraph:
    def thinker(node: str):
        def think(state: Payment) -> dict:
            report(side, node, state, takes=THINKING)
            return {"trail": [f"{node}:{secrets.token_hex(4)}"]}

        return think

    graph = StateGraph(Payment)
    draft, check, file = map(thinker, THINKERS)
    nodes = {"draft": draft, "check": check, "sign": sign, "keyed": keyed, "keyless": keyless}
    for name, node in (nodes | {"book": booked, "file": file}).items():
        graph.add_node(name, node, **(keyless_options if name == "keyless" else {}))
    for source, target in pairwise([START, *graph.nodes]):
        if (source, side) != ("sign", PARAPH):  # An approval routes itself.
            graph.add_edge(source, target)
    return graph


def _paraph_payment() -> StateGraph:
    def sender(node: str):
        return lambda state, key: report(PARAPH, node, state, takes=CALLING, key=key)

    return payment(
        PARAPH,
        approval(show=["name", "trail"], approve="keyed"),
        effect(sender("keyed"), after="sign", idempotent=True),
        effect(sender("keyless"), after="sign"),
        transaction(lambda state, connection: book(PARAPH, state, connection), after="sign"),
        timeout=CALL_TIMEOUT,
    )


def _of_one(node) -> StateGraph:
    return StateGraph(Mischief).add_node("misbehave", node).add_edge(START, "misbehave")


async def _exit_in_a_task(state: Mischief) -> None:
    async def tool() -> None:
        report(PARAPH, "misbehave", state)
        sys.exit(2)

    await asyncio.gather(tool(), asyncio.sleep(0))


async def _block_the_loop(state: Mischief) -> None:
    report(PARAPH, "misbehave", state)
    time.sleep(state.amount)


async def _wedge_the_loop(state: Mischief) -> None:
    """Block the first worker's loop for ever. The run can then finish on another."""
    with suppress(FileExistsError):
        Path(os.environ["PARAPH_HOME"], state.name).touch(exist_ok=False)
        report(PARAPH, "misbehave", state)
        threading.Event().wait()


def _hanging() -> StateGraph:
    """Each attempt of each of `amount` branches leaves a thread that never ends."""

    def hang(state: Mischief) -> None:
        report(PARAPH, "misbehave", state)
        threading.Event().wait()

    again = RetryPolicy(max_attempts=8, initial_interval=0.01, backoff_factor=1, jitter=False)
    graph = StateGraph(Mischief).add_node("hang", hang, timeout=0.2, retry_policy=again)
    return graph.add_conditional_edges(
        START, lambda state: [Send("hang", state)] * int(state.amount), ["hang"]
    )


def _bulky() -> StateGraph:
    """Whoever takes this run after its gate must read a large state."""
    graph = StateGraph(Mischief)
    graph.add_node("fill", lambda _: {"bulk": base64.b64encode(os.urandom(BULK * 3 // 4)).decode()})
    graph.add_node("sign", approval(show="name", approve="file"))
    graph.add_node("file", lambda state: report(PARAPH, "file", state))
    return graph.add_edge(START, "fill").add_edge("fill", "sign")


WORKFLOWS = [
    Workflow("payment", _paraph_payment()),
    ONBOARDING,
    SCREENING,
    Workflow("exits", _of_one(_exit_in_a_task)),
    Workflow("blocks", _of_one(_block_the_loop)),
    Workflow("wedges", _of_one(_wedge_the_loop)),
    Workflow("hangs", _hanging()),
    Workflow("bulky", _bulky()),
]
MEANT_TO_FAIL = ("exits", "hangs")
