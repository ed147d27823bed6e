"""`cache_policy`, on the cache that a graph was compiled with, kept apart by tenant."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from langgraph._internal._constants import CACHE_NS_WRITES
from langgraph.cache.base import BaseCache, FullKey, Namespace
from langgraph.pregel._call import identifier
from langgraph.pregel._read import PregelNode
from langgraph.types import CachePolicy, Command

from paraph.engine.context import NodeContext, running
from paraph.engine.langgraph.channels import unpacked
from paraph.runs.position import Position
from paraph.state.codec import digest, to_json

if TYPE_CHECKING:
    from paraph.engine.program import Graph


class TenantCache(BaseCache[Any]):
    """The tenant goes into each key, and not its namespace, so `clear_cache` still finds it."""

    def __init__(self, cache: BaseCache[Any]) -> None:
        super().__init__(serde=cache.serde)
        self._cache = cache

    def _own(self, keys: Sequence[FullKey]) -> dict[FullKey, FullKey]:
        context = running.get()
        if context.ledger.is_closed or context.run.forked_from:
            return {}  # A replay or what-if must neither depend on the cache nor change it.
        return {(space, f"{context.run.tenant}:{key}"): (space, key) for space, key in keys}

    def get(self, keys: Sequence[FullKey]) -> dict[FullKey, Any]:
        own = self._own(keys)
        return {own[key]: value for key, value in self._cache.get([*own]).items()}

    async def aget(self, keys: Sequence[FullKey]) -> dict[FullKey, Any]:
        own = self._own(keys)
        return {own[key]: value for key, value in (await self._cache.aget([*own])).items()}

    def set(self, pairs: Mapping[FullKey, tuple[Any, int | None]]) -> None:
        self._cache.set({own: pairs[key] for own, key in self._own([*pairs]).items()})

    async def aset(self, pairs: Mapping[FullKey, tuple[Any, int | None]]) -> None:
        await self._cache.aset({own: pairs[key] for own, key in self._own([*pairs]).items()})

    def clear(self, namespaces: Sequence[Namespace] | None = None) -> None:
        self._cache.clear(namespaces)

    async def aclear(self, namespaces: Sequence[Namespace] | None = None) -> None:
        await self._cache.aclear(namespaces)


class NodeCache:
    """One node's cache. LangGraph's own would skip validation, and leave nothing for a replay."""

    def __init__(
        self, cache: BaseCache[Any], policy: "CachePolicy[Any]", namespace: Namespace
    ) -> None:
        self._cache, self._policy, self._namespace = TenantCache(cache), policy, namespace

    @classmethod
    def of(cls, graph: "Graph", name: str, node: PregelNode) -> "NodeCache | None":
        if graph.cache is None or node.cache_policy is None or name in graph.nodes:
            return None
        inside = graph.subgraphs[name].walk() if name in graph.subgraphs else ()
        if any(it.is_a_wait for each in inside for it in each.nodes.values()):
            return None
        namespace = CACHE_NS_WRITES, identifier(node) or "__dynamic__", name
        return cls(graph.cache, node.cache_policy, namespace)

    async def output(
        self, context: NodeContext, state: Any, run: Callable[[], Awaitable[Any]]
    ) -> Any:
        """Return the cached output for this input, or else that of `run()`."""
        made, program = self._policy.key_func(state), context.executor.program
        given = digest(made.encode() if isinstance(made, str) else made)
        key = self._namespace, f"{program.name}:{program.version}:{given}"

        async def look_up() -> Any:
            return (await self._cache.aget([key])).get(key)

        if found := await context.record({"cache": "look-up"}, look_up, kind="cache"):
            writes, routes = context.codec.loads(found.encode())
            return [Command(update=[*map(tuple, writes)]), *(Command(goto=it) for it in routes)]
        output = await run()
        writes, commands = unpacked(output)
        # One run's approval or call of a tool must never stand in for another's.
        places = [it.position for it in context.gates.rows]
        places += [it.position for it in context.ledger.effects.values()]
        acted = any(Position.parse(each).within(context.position) for each in places)
        if not (acted or any(each.graph for each in commands)):
            parts = [[*map(list, context.checked(writes))], [each.goto for each in commands]]
            stored = to_json(context.codec.adopted(parts)).decode()
            await self._cache.aset({key: (stored, self._policy.ttl)})
        return output
