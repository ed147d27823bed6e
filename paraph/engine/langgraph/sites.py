"""Where within a node a call is made, in terms that outlast a crash, a retry and a replay.

A position ends at the node. Below it there may be `@task`s and invoked graphs, whose tasks have
ids that change. Their steps and paths do not, so those make up the rest of the address.
"""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, NamedTuple

from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import var_child_runnable_config
from langgraph._internal._constants import CONFIG_KEY_RUNTIME, CONFIG_KEY_SEND, CONFIG_KEY_TASK_ID
from langgraph.checkpoint.serde.types import RESUME
from langgraph.errors import GraphInterrupt, ParentCommand, is_invalid_resume

from paraph.checkpoints.queries import Write
from paraph.engine.trail import Scope
from paraph.state.codec import digest, to_json

if TYPE_CHECKING:
    from paraph.engine.context import NodeContext, NodeInternals

SCOPE = "__paraph_scope"
"""The key in an invoked graph's config, which all of its tasks inherit."""


def short_digest(*parts: Any) -> str:
    return digest(to_json(parts, sort_keys=True))[:20]


class Site(NamedTuple):
    scope: Scope
    place: str
    attempt: int
    """Which attempt at a task inside the node this is. Each one counts its calls afresh."""

    @classmethod
    def here(cls, context: "NodeInternals") -> "Site":
        config = var_child_runnable_config.get() or {}
        internals, metadata = config.get("configurable", {}), config.get("metadata", {})
        scope = internals.get(SCOPE) or context.trail.own
        if internals.get(CONFIG_KEY_TASK_ID) in (None, context.trail.task_id):
            return cls(scope, scope.place, 1)
        info = getattr(internals.get(CONFIG_KEY_RUNTIME), "execution_info", None)
        task = metadata.get("langgraph_step"), str(metadata.get("langgraph_path"))
        site = cls(scope, short_digest(scope.place, *task), info.node_attempt if info else 1)
        if site.attempt > 1:
            with context.trail.lock:
                if site.attempt > scope.attempts.get(site.place, 1):
                    scope.attempts[site.place] = site.attempt
                    context.trail.leave(site.place)
        return site

    @property
    def path(self) -> tuple[str, ...]:
        return *self.scope.path, self.place

    def count(self, what: Hashable) -> int:
        return self.scope.count((self.place, self.attempt, what))

    def key(self, context: "NodeContext", kind: str, request: Any) -> str:
        """Return the ledger key of the next call with this request, which is JSON."""
        asked = short_digest(context.inside, kind, request)
        return context.key(kind, self.place, asked, self.count(asked))


def caller_in(context: "NodeInternals") -> tuple[str, str]:
    """Return what tells the code that is running now from the node's other tasks and tools."""
    return Site.here(context).place, context.inside


def is_pause(error: Exception) -> bool:
    """Return whether a tool raised to have a person asked, or to hand off, and not as a failure."""
    return isinstance(error, GraphInterrupt | ParentCommand) or is_invalid_resume(error)


def noting_writes(config: RunnableConfig | None, noted: list[Write]) -> RunnableConfig | None:
    """Return a tool's config, made to note what the tool writes to the state without returning."""
    if not (config and (send := config.get("configurable", {}).get(CONFIG_KEY_SEND))):
        return config

    def send_and_note(writes: list[Write]) -> None:
        send(writes)
        noted.extend(write for write in writes if write[0] != RESUME)

    return {**config, "configurable": config["configurable"] | {CONFIG_KEY_SEND: send_and_note}}


def write_again(config: RunnableConfig | None, writes: list[Write]) -> None:
    if writes and config:
        config["configurable"][CONFIG_KEY_SEND](writes)
