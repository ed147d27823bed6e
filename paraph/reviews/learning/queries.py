"""Queries on a tenant's own weights, and on the signed runs that they are fitted on."""

from collections.abc import Collection
from uuid import UUID

from paraph.gates.kinds import kind_in_sql
from paraph.gates.queries import gates
from paraph.storage.database import Row, Transaction

_OF_PLAYBOOK = "tenant = %(tenant)s and playbook = %(playbook)s"


def signed(tx: Transaction, workflow: str, node: str) -> list[str]:
    """Return the ids of the node's approved and rejected gates, the latest decision first."""
    rows = tx.rows(
        f"""
        select gates.id from paraph.gates join paraph.runs on runs.id = gates.run_id
        where gates.tenant = %(tenant)s and workflow = %(workflow)s and node = %(node)s
          and {kind_in_sql(lambda kind: kind.signs)}
          and gates.status = 'decided' and outcome in ('approve', 'reject')
          and runs.status not in ('cancelled', 'erased') and runs.forked_from is null
        order by closed_at desc, seq desc
        """,
        workflow=workflow,
        node=node,
    )
    return [row["id"] for row in rows]


def unerased_gate(tx: Transaction, gate_id: str) -> gates.GateRow | None:
    rows = gates.select(tx, "gates.id = %(id)s and runs.status <> 'erased'", id=gate_id)
    return next(iter(rows), None)


def versions(tx: Transaction, playbook: str) -> list[Row]:
    """Return the versions, oldest first, without their content."""
    return tx.rows(
        f"""
        select playbook, version, sha256, report, needs_refit, made_by, made_at
        from paraph.learned_weights where {_OF_PLAYBOOK} order by version
        """,
        playbook=playbook,
    )


def content(tx: Transaction, playbook: str, version: int | None = None) -> bytes | None:
    """Return the weights of that version, or of the one in use."""
    row = tx.row(
        f"""
        select content from paraph.learned_weights
        where {_OF_PLAYBOOK} and (%(version)s::integer is null or version = %(version)s)
        order by version desc limit 1
        """,
        playbook=playbook,
        version=version,
    )
    return row["content"] if row else None


def fitted_on(tx: Transaction, playbook: str) -> dict[int, dict[UUID, str]]:
    """Return the runs that each version was fitted on, with their thread ids."""
    rows = tx.rows(
        """
        select learned_from.version, run_id, thread_id
        from paraph.learned_from join paraph.runs on runs.id = run_id
        where learned_from.tenant = %(tenant)s and playbook = %(playbook)s
        """,
        playbook=playbook,
    )
    found: dict[int, dict[UUID, str]] = {}
    for row in rows:
        found.setdefault(row["version"], {})[row["run_id"]] = row["thread_id"]
    return found


def hold_unerased(tx: Transaction, run_ids: Collection[UUID]) -> bool:
    """Return False if any run is erased. Else lock them, so an erasure will find what we add."""
    rows = tx.rows(
        """
        select status from paraph.runs where tenant = %(tenant)s and id = any(%(runs)s)
        order by id for share
        """,
        runs=list(run_ids),
    )
    return all(row["status"] != "erased" for row in rows)


def add(
    tx: Transaction,
    playbook: str,
    version: int,
    *,
    sha256: str,
    content: bytes,
    report: str,
    by: str,
    run_ids: Collection[UUID],
) -> None:
    """Store a version, unless it exists."""
    key = {"playbook": playbook, "version": version}
    added = tx.row(
        """
        insert into paraph.learned_weights
            (tenant, playbook, version, sha256, content, report, made_by)
        values (%(tenant)s, %(playbook)s, %(version)s, %(sha256)s, %(content)s,
                %(report)s::jsonb, %(by)s)
        on conflict do nothing returning version
        """,
        **key,
        sha256=sha256,
        content=content,
        report=report,
        by=by,
    )
    if added:
        tx.rows(
            """
            insert into paraph.learned_from
            select %(tenant)s, %(playbook)s, %(version)s, unnest(%(runs)s::uuid[])
            """,
            **key,
            runs=list(run_ids),
        )
        _drop_superseded(tx)


def mark_for_refit(tx: Transaction, run_id: UUID) -> list[str]:
    """Mark the weights fitted on a run. Return the playbooks whose version in use was marked.

    Erasure calls this with the run's row locked. The version in use serves until it is fitted
    again. Earlier versions lose their weights at once.
    """
    rows = tx.rows(
        """
        update paraph.learned_weights as weights set needs_refit = true
        where tenant = %(tenant)s and (playbook, version) in (
            select playbook, version from paraph.learned_from
            where tenant = %(tenant)s and run_id = %(run)s)
        returning playbook, version = (
            select max(version) from paraph.learned_weights
            where tenant = %(tenant)s and playbook = weights.playbook) as in_use
        """,
        run=run_id,
    )
    _drop_superseded(tx)
    return sorted(row["playbook"] for row in rows if row["in_use"])


def _drop_superseded(tx: Transaction) -> None:
    tx.rows(
        """
        update paraph.learned_weights as weights set content = null
        where tenant = %(tenant)s and needs_refit and content is not null and version < (
            select max(version) from paraph.learned_weights
            where tenant = %(tenant)s and playbook = weights.playbook)
        """
    )
