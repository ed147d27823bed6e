"""Brings a graph that a node invokes by itself under the run.

LangGraph has no hook for the start or the end of a graph, so this wraps those of its loop.
Outside a run the wrappers only call the originals.
"""

import asyncio
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import replace
from functools import cache, wraps
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph._internal._constants import CONFIG_KEY_CHECKPOINT_NS, CONFIG_KEY_SCRATCHPAD
from langgraph.channels import BinaryOperatorAggregate, DeltaChannel
from langgraph.channels.transcript import TranscriptChannel
from langgraph.errors import GraphInterrupt
from langgraph.graph import START, add_messages
from langgraph.pregel._loop import AsyncPregelLoop, PregelLoop

from paraph.engine.context import NodeContext, running
from paraph.engine.langgraph.agents import tools_among
from paraph.engine.langgraph.answers import fingerprint
from paraph.engine.langgraph.parked import stand_ins
from paraph.engine.langgraph.sites import SCOPE, Site, short_digest
from paraph.engine.trail import Scope, Stopped
from paraph.engine.waiting import AtGate
from paraph.errors import InvalidWorkflow

_ONLY_IN_OUR_GRAPHS = frozenset(stand_ins())
_CALLER = "_paraph_caller"


@cache
def watch_graphs() -> None:
    """Install the wrappers, once for the process."""
    original, suppress = PregelLoop.__init__, PregelLoop._suppress_interrupt

    @wraps(original)
    def begin(loop: PregelLoop, *args: Any, **kwargs: Any) -> None:
        context = running.get(None)
        is_invoked = not kwargs["nodes"].keys() >= _ONLY_IN_OUR_GRAPHS
        if context and is_invoked:
            kwargs["config"] = _numbered_by_call(context, kwargs["config"])
        original(loop, *args, **kwargs)
        if context is None:
            return
        if is_invoked:
            _enter(context, loop)
        if (tap := context.executor.tap) and loop.checkpointer is context.executor.saver:
            tap.attach(loop)

    @wraps(suppress)
    def end(loop: PregelLoop, kind: Any, error: BaseException | None, traceback: Any) -> Any:
        """A graph with a `thread_id` of its own returns at an interrupt. A gate must get out."""
        is_suppressed = suppress(loop, kind, error, traceback)
        if not (isinstance(error, GraphInterrupt) and _CALLER in vars(loop)):
            return is_suppressed
        if all(each.id != AtGate.ID for each in error.args[0]):
            return is_suppressed
        trail, caller = vars(loop)[_CALLER]
        trail.stops.append(Stopped(error, caller))
        return False

    PregelLoop.__init__ = begin  # type: ignore[method-assign, assignment]
    PregelLoop._suppress_interrupt = end  # type: ignore[method-assign, assignment]


def _numbered_by_call(context: NodeContext, config: RunnableConfig) -> RunnableConfig:
    """Number a graph within the recorded call or the retry that invokes it, not within its task.

    A call that has finished does not invoke its graph again, and after a pause a task may not fail
    again. With LangGraph's numbers, the next graph would then resume another's checkpoints.
    """
    internals, site = config.get("configurable", {}), Site.here(context)
    scratchpad = internals.get(CONFIG_KEY_SCRATCHPAD)
    within = context.inside or site.attempt
    if not (scratchpad and site.place and within != 1 and context.run.edition > 1):
        return config
    number = int(short_digest(within, site.count(("graph", within)))[:15], 16)
    scratchpad = replace(scratchpad, subgraph_counter=lambda: number)
    return {**config, "configurable": internals | {CONFIG_KEY_SCRATCHPAD: scratchpad}}


def _enter(context: NodeContext, loop: PregelLoop) -> None:
    site, saver = Site.here(context), context.executor.saver
    is_stored = loop.checkpointer is saver
    given = short_digest(context.inside, fingerprint(sorted(loop.nodes), loop.input))
    place = short_digest(site.place, given, site.count(given))
    if is_stored and site.place:
        # Below the node's own code a graph resumes by its number, whatever its input is now.
        last = loop.checkpoint_ns[-1]
        numbered = short_digest(site.place, context.inside, last if last.isdigit() else "")
        place = context.trail.first_places.setdefault(place, numbered)
    if name := context.trail.given_up.get(place):
        raise InvalidWorkflow(
            f"it ran its agents in another order than before, so one agent's call of '{name}' was "
            "taken for another's, and made once for both. Give the tool an argument that tells "
            "such calls apart, or give each agent a node"
        )
    scope = Scope((*site.path, place), restarts=site.scope.restarts or not is_stored)
    scope.has_own_history = site.scope.has_own_history or bool(loop.checkpointer and not is_stored)
    vars(loop)[_CALLER] = context.trail, (site.place, context.inside)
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
