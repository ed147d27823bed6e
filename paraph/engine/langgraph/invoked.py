"""Brings a graph that a node invokes by itself under the run.

LangGraph has no hook for the start of a graph, so this wraps the constructor of its loop.
Outside a run the wrapper only calls the original.
"""

import asyncio
from collections.abc import Mapping
from concurrent.futures import Future
from functools import cache, wraps
from typing import Any

from langgraph._internal._constants import CONFIG_KEY_CHECKPOINT_NS
from langgraph.channels import BinaryOperatorAggregate, DeltaChannel
from langgraph.channels.transcript import TranscriptChannel
from langgraph.graph import START, add_messages
from langgraph.pregel._loop import AsyncPregelLoop, PregelLoop

from paraph.engine.context import NodeContext, running
from paraph.engine.langgraph.agents import tools_among
from paraph.engine.langgraph.answers import fingerprint
from paraph.engine.langgraph.parked import stand_ins
from paraph.engine.langgraph.sites import SCOPE, Site, short_digest
from paraph.engine.trail import Scope
from paraph.errors import InvalidWorkflow

_ONLY_IN_OUR_GRAPHS = frozenset(stand_ins())


@cache
def watch_graphs() -> None:
    """Install the wrapper, once for the process."""
    original = PregelLoop.__init__

    @wraps(original)
    def begin(loop: PregelLoop, *args: Any, **kwargs: Any) -> None:
        original(loop, *args, **kwargs)
        if (context := running.get(None)) is None:
            return
        if not loop.nodes.keys() >= _ONLY_IN_OUR_GRAPHS:
            _enter(context, loop)
        if (tap := context.executor.tap) and loop.checkpointer is context.executor.saver:
            tap.attach(loop)

    PregelLoop.__init__ = begin  # type: ignore[method-assign, assignment]


def _enter(context: NodeContext, loop: PregelLoop) -> None:
    site, saver = Site.here(context), context.executor.saver
    given = short_digest(context.inside, fingerprint(sorted(loop.nodes), loop.input))
    place = short_digest(site.place, given, site.count(given))
    scope = Scope(place, site.origin, site.scope.graph or place)
    scope.tools = tools_among(node.bound for node in loop.nodes.values())
    context.trail.graphs.add(place)
    if not isinstance(loop.output_keys, str):
        context.trail.outputs.update(loop.output_keys)
    for config in (loop.config, loop.checkpoint_config):
        config["configurable"][SCOPE] = scope
    if context.tool and context.tool.acts:
        loop.control = None  # A worker that stops must let the tool finish, as it does an effect.
    if loop.checkpointer is None and loop.is_nested:
        # It inherits the run's durability, so LangGraph waits for a commit that it never makes.
        is_async = isinstance(loop, AsyncPregelLoop)
        done: Any = asyncio.get_running_loop().create_future() if is_async else Future()
        done.set_result(None)
        loop._put_checkpoint_fut = done
    if loop.checkpointer is saver:
        namespace = loop.config["configurable"][CONFIG_KEY_CHECKPOINT_NS]
        _refuse_unsupported(loop, namespace)
        loop.specs = _stored_whole(loop.specs)
        if START not in loop.nodes:  # An entrypoint's task runs straight from its input.
            saver.keeping_input.add(namespace)


def _refuse_unsupported(loop: PregelLoop, namespace: str) -> None:
    if loop.interrupt_before or loop.interrupt_after:
        raise InvalidWorkflow(
            "it invoked a graph that has a breakpoint. Add that graph with add_node, "
            "which makes its breakpoints gates"
        )
    if ":" not in namespace:  # LangGraph has taken the tasks' ids out of it.
        raise InvalidWorkflow(
            "it invoked a graph compiled with checkpointer=True. "
            "Keep what lasts between calls in the parent's state, or in the store"
        )


def _stored_whole(specs: Mapping[str, Any]) -> dict[str, Any]:
    """Replace the channels that a saver must rebuild from writes. Ours stores only what is new."""
    whole = dict(specs)
    for name, spec in specs.items():
        if isinstance(spec, DeltaChannel):
            whole[name] = DeltaChannel(spec.reducer, spec.typ, snapshot_frequency=1)
        elif isinstance(spec, TranscriptChannel):
            whole[name] = BinaryOperatorAggregate(list, add_messages)
        else:
            continue
        whole[name].key = name
    return whole
