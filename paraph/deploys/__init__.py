"""`app.deploys`: moving runs to new code, and finding the runs that need help."""

from collections.abc import Mapping

from paraph.deploys.doctor import Diagnosis, problems
from paraph.deploys.moving import Rewrite, move
from paraph.engine import control
from paraph.engine.engine import Engine
from paraph.engine.types import Run
from paraph.runs.queries import tenant_log
from paraph.state.sign_offs import Actor

__all__ = ["Diagnosis"]


class Deploys:
    def __init__(self, engine: Engine, tenant: str) -> None:
        self._engine, self._tenant = engine, tenant

    def doctor(
        self, *, patience: float | None = None, all_tenants: bool = False
    ) -> list[Diagnosis]:
        """List the runs that are stuck, and paused runs that the code at hand could not resume.

        A run counts as stuck once it has not moved for `patience` seconds, or else four leases.
        """
        names = self._engine.database.run("", tenant_log.tenants) if all_tenants else [self._tenant]
        return [found for name in names for found in problems(self._engine, name, patience)]

    def move(
        self,
        thread_id: str,
        *,
        actor: str | Actor,
        version: int | None = None,
        state: Rewrite | None = None,
        nodes: Mapping[str, str] | None = None,
    ) -> Run:
        """Migrate a paused run to another version, by default the newest, and queue it.

        It needs only the new version's code. The step that the run stopped in starts again, so
        its gates are superseded and asked anew.

        Args:
            state: Takes the old state as JSON, and returns the new one.
            nodes: The new names of the nodes that the run is about to enter.
        """
        mover = Actor.of(actor)
        move(self._engine, self._tenant, thread_id, mover, version, state, nodes or {})
        return control.look(self._engine, self._tenant, thread_id)
