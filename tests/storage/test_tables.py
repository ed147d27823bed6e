"""The declarations in `storage/tables.py`, held to the catalogue of a migrated database."""

import zipfile

import pytest

from paraph.storage.tables import TABLES, VERIFIED
from tests.audit.cases import CASE, complete, intact
from tests.reviews.register.cases import enter_by_hand

DECLARED = {table.name: table for table in TABLES}

# Columns of a run's tables that could hold text, and hold only ids, digests, statuses and the
# names of people, roles and nodes. Anything else must be declared as `Content`.
IDENTIFIERS = {
    *("tenant", "id", "key", "kind", "status", "type", "version", "position", "digest", "sha256"),
    *("actor", "author", "identified_by", "gate_id", "playbook"),
    *("checkpoint_ns", "checkpoint_id", "channel"),
}
NO_CONTENT = {
    "checkpoints": "parent_checkpoint_id checkpoint metadata",  # Values are in the blobs.
    "checkpoint_writes": "task_id task_path",
    "decisions": "action",
    "event_contents": "salt",
    "events": "hash",
    "gates": "node outcome edited role rules escalate_to claimed_by barred",
    "labels": "name",  # The log has each label whole, and is searched.
    "ledger": "approvals",
    # A held thread's note of the phrases that it has yet to lose. It has them in its own content.
    "memory_quotes": "ledger_key wording",
    "memory_sources": "content write_id",  # Searched and redacted through memory's own queries.
    "register_entries": "review",
    "runs": "workflow fingerprint input_digest submitter driver last_hash forked_from activity "
    "parent",
    "signals": "name",
    "store_items": "shelf namespace",  # The ledger has each namespace, and is searched.
    "uploads": "batch uploader refusal",  # Only a row without a run has a refusal.
}


def gaps(sql):
    """What the declarations miss of the database, a sentence each."""
    columns = {}
    for table, column, kind in sql(
        """
        select relname, attname, format_type(atttypid, null)
        from pg_class join pg_attribute on attrelid = pg_class.oid
        where relnamespace = 'paraph'::regnamespace and relkind in ('r', 'p', 'm')
          and attnum > 0 and not attisdropped
        """
    ):
        columns.setdefault(table, {})[column] = kind
    linked = sql(
        "select relname from pg_constraint join pg_class on pg_class.oid = conrelid "
        "where confrelid in ('paraph.runs'::regclass, 'paraph.gates'::regclass)"
    )
    yield from (f"{name} is not declared" for name in columns.keys() - DECLARED.keys())
    yield from (f"{name} does not exist" for name in DECLARED.keys() - columns.keys())
    for name in DECLARED.keys() & columns.keys():
        table, has = DECLARED[name], columns[name]
        if not table.owner:
            if (name,) in linked or has.keys() & {"run_id", "thread_id"}:
                yield f"{name} belongs to a run, and has no owner"
            continue
        if not table.verified:
            yield f"{name} is neither verified and exported, nor says why not"
        contents = {content.column: content for content in table.contents}
        known = {*contents, table.owner, *IDENTIFIERS, *NO_CONTENT.get(name, "").split()}
        for column, kind in has.items():
            if kind.startswith(("text", "char", "bytea", "json")) and column not in known:
                yield f"{name}.{column} may hold content, and is not declared"
        for column, content in contents.items():
            if has.get(column) != ("bytea" if content.is_json else "text"):
                yield f"{name}.{column} is not of the declared type"
            if content.may_quote and not table.key and name != "runs":
                yield f"{name} has no key by which to redact {column}"


def test_the_declarations_cover_the_database(sql):
    assert len(DECLARED) == len(TABLES)
    assert list(gaps(sql)) == []


@pytest.mark.parametrize(
    ("migration", "told"),
    [
        ("create table paraph.timers (tenant text, run_id uuid)", "timers is not declared"),
        ("alter table paraph.gates add note text", "gates.note may hold content"),
        ("alter table paraph.ledger add reply jsonb", "ledger.reply may hold content"),
        ("alter table paraph.seals add run_id uuid", "seals belongs to a run"),
        ("alter table paraph.seals add about text references paraph.gates", "belongs to a run"),
        ("alter table paraph.uploads drop name", "uploads.name is not of the declared type"),
    ],
)
def test_a_migration_without_its_declaration_is_caught(sql, migration, told):
    sql(migration)
    (gap,) = gaps(sql)
    assert told in gap


def test_a_table_that_is_not_verified_must_say_why(sql, monkeypatch):
    monkeypatch.setitem(DECLARED, "ledger", DECLARED["ledger"]._replace(verified=""))
    assert list(gaps(sql)) == ["ledger is neither verified and exported, nor says why not"]


def test_export_and_erasure_reach_every_table_that_they_are_declared_to(open_app, sql, tmp_path):
    def filled():
        """The tables that hold rows of the run."""
        count = (
            "select count(*) from paraph.{} where {}::text in (select id::text from paraph.runs)"
        )
        return {t.name for t in TABLES if t.owner and sql(count.format(t.name, t.owner)) != [(0,)]}

    app = open_app(CASE)
    complete(app, "a")
    enter_by_hand(app, "a")
    app.retention.hold("a", reason="A dispute.", actor="ada")
    app.accounts.add("ada", ["admin"], actor="ada")
    app.retention.set_policy(max_days=30, actor="ada")
    app.schedules.create("s", CASE.name, {}, cron="0 0 * * *", timezone="UTC", actor="ada")
    app.playbooks.publish("name: ours\nversion: 1\nextends: nda", actor="ada", comment="Ours.")
    app.audit.export(tmp_path / "pack.zip", "a", actor="ada")
    with zipfile.ZipFile(tmp_path / "pack.zip") as pack:
        packed = {name.rpartition("/")[2] for name in pack.namelist() if "/record/" in name}
    assert packed == {f"{name}.jsonl" for name in ("events", *VERIFIED)}, "Give CASE a row in it."

    app.retention.lift("a", reason="Settled.", actor="ada")
    app.retention.erase("a", reason="Asked.", actor="ada")
    assert filled() == {"runs", "events", "event_contents"}
    assert sql("select count(*) from paraph.event_contents join paraph.runs on id = run_id") == [
        (1,)
    ]
    intact(app)
