"""Reads and makes the channels in which a checkpoint says what the graph does next."""

from collections.abc import Mapping
from typing import Any

from langgraph._internal._constants import TASKS
from langgraph.channels import LastValueAfterFinish
from langgraph.checkpoint.base import CheckpointMetadata
from langgraph.graph import START
from langgraph.pregel._checkpoint import empty_checkpoint
from langgraph.types import Send

from paraph.checkpoints.queries import StoredCheckpoint, fields_among
from paraph.checkpoints.saver import next_version
from paraph.checkpoints.writing import Writer
from paraph.engine.langgraph.channels import ROUTE
from paraph.engine.program import Program
from paraph.errors import InvalidInput, InvalidWorkflow
from paraph.runs.events.steps import CheckpointStored


def readable(channels: Mapping[str, Any]) -> dict[str, Any]:
    """Return the state's fields, and where the graph goes next. Other channels follow from them."""
    routes = sorted(name.removeprefix(ROUTE) for name in channels if name.startswith(ROUTE))
    onward = {"(next)": ", ".join(routes), "(sends)": channels.get(TASKS) or []}
    return fields_among(channels) | onward


def checkpoint_before(
    program: Program,
    step: int,
    values: dict[str, Any],
    old: StoredCheckpoint | None,
    renamed: Mapping[str, str],
    enter: str | None,
) -> tuple[CheckpointStored, dict[str, Any]]:
    """Make the commit of a checkpoint that enters `enter`, or else goes on as `old` would."""
    if old and step:
        values |= {ROUTE + enter: None} if enter else _pending_work(program, old.values, renamed)
    else:
        values = {START: values}
    version = next_version(max(old.checkpoint["channel_versions"].values()) if old else None)
    checkpoint = empty_checkpoint()
    checkpoint["channel_values"] = values
    checkpoint["channel_versions"] = dict.fromkeys(values, version)
    checkpoint["updated_channels"] = sorted(values)
    metadata: CheckpointMetadata = {"source": "update", "step": step - 1, "parents": {}}
    parent, versions = old.checkpoint["id"] if old else None, checkpoint["channel_versions"]
    return Writer(program.codec).checkpoint("", parent, checkpoint, metadata, versions)


def checkpoint_of_turn(
    program: Program, last: StoredCheckpoint, changed: dict[str, Any], through_start: dict[str, Any]
) -> tuple[CheckpointStored, dict[str, Any]]:
    """Make the commit of a checkpoint from which a finished graph starts again with its state."""
    old = last.checkpoint["channel_versions"]
    values = changed | {START: through_start}
    new: dict[str, Any] = dict.fromkeys(values, next_version(max(old.values())))
    checkpoint = empty_checkpoint()
    checkpoint["channel_values"] = last.checkpoint["channel_values"] | values
    checkpoint["channel_versions"] = old | new
    checkpoint["versions_seen"] = last.checkpoint["versions_seen"]
    checkpoint["updated_channels"] = sorted(values)
    step = last.metadata["step"] + 1
    metadata: CheckpointMetadata = {"source": "input", "step": step, "parents": {}}
    writer = Writer(program.codec)
    writer.loaded("", old, last.rows)
    return writer.checkpoint("", last.checkpoint["id"], checkpoint, metadata, new)


def _pending_work(
    program: Program, channels: dict[str, Any], renamed: Mapping[str, str]
) -> dict[str, Any]:
    """Return the routes, Sends and half-met joins that say what the run does next."""
    graph, unused = program.graph, dict(renamed)

    def target(name: str) -> str:
        unused.pop(name, None)
        if (new := renamed.get(name, name)) not in graph.builder.nodes:
            raise InvalidWorkflow(
                f"The run is about to enter '{new}', which version {program.version} lacks. "
                f"Say where it should go, as nodes={{'{name}': ...}} or --node {name}=..."
            )
        return new

    pending: dict[str, Any] = {}
    for channel, stored in channels.items():
        if channel.startswith(ROUTE):
            route = ROUTE + target(channel.removeprefix(ROUTE))
            if not isinstance(graph.compiled.channels[route], LastValueAfterFinish):
                pending[route] = None
            else:  # The node is deferred. It is ready, unless it was deferred before too.
                pending[route] = program.codec.decode(stored) or (None, True)
        elif channel == TASKS:
            sends = program.codec.decode(stored)
            pending[TASKS] = [Send(target(s.node), s.arg, timeout=s.timeout) for s in sends]
        elif channel.startswith("join:"):
            arrived = program.codec.decode(stored)
            if channel in graph.compiled.channels:
                pending[channel] = arrived
            elif arrived if isinstance(arrived, set) else arrived[0]:
                raise InvalidWorkflow(
                    f"The run is half-way through {channel}, which version {program.version} "
                    "lacks. Let it pass that join first."
                )
    for name in unused:
        raise InvalidInput(f"The run is not about to enter '{name}'. Leave that name out.")
    return pending
