"""Brings a graph that a node invokes by itself under the run.

LangGraph has no hook for the start or the end of a graph, so this wraps those of its loop.
Outside a run the wrappers only call the originals.
"""

import asyncio
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import replace
from functools import cache, wraps
from typing import Any, NamedTuple

from langchain_core.runnables import RunnableConfig
from langgraph._internal._constants import CONFIG_KEY_CHECKPOINT_NS, CONFIG_KEY_SCRATCHPAD
from langgraph.channels import BinaryOperatorAggregate, DeltaChannel
from langgraph.channels.transcript import TranscriptChannel
from langgraph.errors import GraphInterrupt, ParentCommand
from langgraph.graph import START, add_messages
from langgraph.pregel._loop import AsyncPregelLoop, PregelLoop

from paraph.engine.context import NodeContext, running
from paraph.engine.langgraph.agents import tools_among
from paraph.engine.langgraph.parked import stand_ins
from paraph.engine.langgraph.places import invoked_at, number_of
from paraph.engine.langgraph.sites import SCOPE, Site
from paraph.engine.tool_slots import has_slots, taken_for_another
from paraph.engine.trail import Invoked, Scope, Stopped
from paraph.engine.waiting import AtGate
from paraph.errors import InvalidWorkflow

_ONLY_IN_OUR_GRAPHS = frozenset(stand_ins())
_ENTERED = "_paraph_entered"


class _Entered(NamedTuple):
    """What is kept on the loop of an invoked graph."""

    context: NodeContext
    site: Site
    invoked: Invoked
    is_again: bool
    """Whether it may have made calls under other checkpoints than those that it has now."""

    @property
    def caller(self) -> tuple[str, str]:
        return self.site.place, self.context.inside


@cache
def watch_graphs() -> None:
    """Install the wrappers, once for the process."""
    original, first = PregelLoop.__init__, PregelLoop._first
    suppress = PregelLoop._suppress_interrupt

    @wraps(original)
    def begin(loop: PregelLoop, given: Any, **kwargs: Any) -> None:
        context = running.get(None)
        if context is None or kwargs["nodes"].keys() >= _ONLY_IN_OUR_GRAPHS:
            original(loop, given, **kwargs)
        else:
            entered, kwargs["config"] = _named(context, given, kwargs)
            original(loop, given, **kwargs)
            _enter(entered, loop)
        tap = context and context.executor.tap
        if context and tap and loop.checkpointer is context.executor.saver:
            tap.attach(loop)

    @wraps(first)
    def take_first_step(loop: PregelLoop, **kwargs: Any) -> Any:
        if (entered := vars(loop).get(_ENTERED)) and not loop.checkpoint["channel_versions"]:
            _start_without_checkpoint(entered)
        return first(loop, **kwargs)

    @wraps(suppress)
    def end(loop: PregelLoop, kind: Any, error: BaseException | None, traceback: Any) -> Any:
        is_suppressed = suppress(loop, kind, error, traceback)
        if error is None or not (entered := vars(loop).get(_ENTERED)):
            return is_suppressed
        if isinstance(error, GraphInterrupt) and any(it.id == AtGate.ID for it in error.args[0]):
            entered.context.trail.stops.append(Stopped(error, entered.caller))
            return False  # A graph with a `thread_id` of its own would return. A gate must get out.
        if not (is_suppressed or isinstance(error, ParentCommand | GeneratorExit)):
            site, invoked = entered.site, entered.invoked
            site.scope.failed.setdefault((invoked.asked, site.attempt), []).append(invoked)
        return is_suppressed

    PregelLoop.__init__ = begin  # type: ignore[method-assign, assignment]
    PregelLoop._first = take_first_step  # type: ignore[method-assign, assignment]
    PregelLoop._suppress_interrupt = end  # type: ignore[method-assign, assignment]


def _named(
    context: NodeContext, given: Any, options: Mapping[str, Any]
) -> tuple[_Entered, RunnableConfig]:
    """Return the invocation, and the config that gives the graph its number."""
    config, site = options["config"], Site.here(context)
    internals = config.get("configurable", {})
    is_stored = options["checkpointer"] is context.executor.saver
    pad = internals.get(CONFIG_KEY_SCRATCHPAD)
    invoked = invoked_at(context, site, sorted(options["nodes"]), given, pad, is_stored=is_stored)
    number = number_of(context, site, invoked) if pad else invoked.number
    if pad:
        pad = replace(pad, subgraph_counter=lambda: number)
        config = {**config, "configurable": internals | {CONFIG_KEY_SCRATCHPAD: pad}}
    is_again = number != invoked.number or invoked.place in context.trail.graphs
    return _Entered(context, site, invoked, is_again), config


def _start_without_checkpoint(entered: _Entered) -> None:
    context, place = entered.context, entered.invoked.place
    context.trail.graphs[place].restarts |= entered.is_again
    # A caller that has caught a gate may be retrying, or falling back. A graph that has made
    # calls before goes on, or its open gates would be withdrawn.
    if context.trail.stops and not has_slots(context, place):
        context.trail.heed(entered.caller)


def _enter(entered: _Entered, loop: PregelLoop) -> None:
    context, site, place = entered.context, entered.site, entered.invoked.place
    saver = context.executor.saver
    is_stored = loop.checkpointer is saver
    if name := context.trail.given_up.get(place):
        raise taken_for_another(name)
    scope = Scope((*site.path, place), restarts=not is_stored)
    scope.has_own_history = site.scope.has_own_history or bool(loop.checkpointer and not is_stored)
    vars(loop)[_ENTERED] = entered
    scope.tools = tools_among(node.bound for node in loop.nodes.values())
    context.trail.graphs[place] = scope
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
    if is_stored:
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
