"""What the database's superuser can do to the record, and what verification says of it."""

import os
import shutil
from contextlib import closing

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from paraph import Paraph
from tests.audit.cases import CASE, begin, complete, first_problem, intact

A, B, OPEN = (f"(select id from runs where thread_id = '{name}')" for name in ("a", "b", "open"))
OF_A, STATE_OF_A = f"run_id = {A}", f"thread_id = {A}::text"
DECISION = f"(select seq from events where {OF_A} and kind = 'decision')"
OWN_LOG = "run_id not in (select id from runs)"

# Links a chain afresh, as a careful forger would.
RELINK = """
do $$ declare e record; head bytea := ''; last bigint := 0; begin
    for e in select * from events join event_contents using (tenant, run_id, seq)
             where run_id = {0} order by seq loop
        last := e.seq;
        head := sha256(head || convert_to(concat_ws(' ', e.run_id, e.seq,
            (extract(epoch from e.at) * 1000000)::bigint, e.kind,
            encode(sha256(e.salt || e.body), 'hex')), 'UTF8'));
        update events set hash = head, digest = sha256(e.salt || e.body)
        where (run_id, seq) = (e.run_id, e.seq);
    end loop;
    update runs set last_event = last, last_hash = head where id = {0};
end $$;
"""


def swapped(column, old, new):
    return (
        f"{column} = convert_to(replace(convert_from({column}, 'UTF8'), '{old}', '{new}'), 'UTF8')"
    )


def from_the_log(statement):
    return "".join(f"{statement.format(table)};" for table in ("events", "event_contents"))


def removal(run):
    by_run = ("decisions", "gate_messages", "gates", "ledger", "run_attachments", "holds")
    by_run += ("labels", "signals")
    rows = "".join(f"delete from {table} where run_id = {run};" for table in by_run)
    log = from_the_log(f"delete from {{}} where run_id = {run}")
    return f"{rows} {log} delete from runs where id = {run};"


REBUILT = f"""
    update event_contents set {swapped("body", "ann", "bob")} where {OF_A};
    update decisions set actor = 'bob' where {OF_A};
    update gate_messages set actor = 'bob' where {OF_A} and actor = 'ann';
    {RELINK.format(A)}
"""

IN_THREAD_A = {
    "change an event's content": (
        f"update event_contents set {swapped('body', 'Fine', 'Dire')} where {OF_A}",
        "(decision) has been changed",
    ),
    "change an event's kind": (
        f"update events set kind = 'step' where {OF_A} and seq = {DECISION}",
        "(step) has been changed",
    ),
    "backdate an event": (
        f"update events set at = at - interval '1 microsecond' where {OF_A} and seq = 3",
        "Event 3 ",
    ),
    "add a signature under another thread's id": (
        "set session_replication_role = replica;"
        "insert into decisions (tenant, run_id, gate_id, action, actor, identified_by, revision, "
        "content) select tenant, gen_random_uuid(), gate_id, action, 'eve', identified_by, "
        f"revision, content from decisions where {OF_A}",
        "by eve at gate",
    ),
    "add an answer under another thread's id": (
        "set session_replication_role = replica;"
        "insert into gate_messages (tenant, run_id, gate_id, kind, actor, text) select tenant, "
        f"gen_random_uuid(), gate_id, kind, 'eve', text from gate_messages where {OF_A}",
        "Message 3 about a gate is stored, but is not in the log",
    ),
    "give an event no time": (
        f"update events set at = 'infinity' where {OF_A} and seq = 3",
        "Event 3 is malformed",
    ),
    "remove an event": (
        from_the_log(f"delete from {{}} where {OF_A} and seq = 4"),
        "Event 4 is missing",
    ),
    "hide an event in another tenant": (
        f"update events set tenant = 'other' where {OF_A} and seq = 4",
        "Event 4 is missing",
    ),
    "remove an event's content": (
        f"delete from event_contents where {OF_A} and seq = {DECISION}",
        "(decision) is gone",
    ),
    "pass a removal off as an erasure": (
        f"delete from event_contents where {OF_A};update runs set status = 'erased' where id = {A}",
        "no erasure accounts for it",
    ),
    "reorder events": (
        from_the_log(f"update {{}} set seq = seq - 7 where {OF_A} and seq in (3, 4)")
        + from_the_log(f"update {{}} set seq = -seq where {OF_A} and seq < 0"),
        "Event 3 ",
    ),
    "add an event in the middle, and link the chain again": (
        from_the_log(f"update {{}} set seq = seq + 1000 where {OF_A} and seq > 2")
        + from_the_log(f"update {{}} set seq = seq - 999 where {OF_A} and seq > 2")
        + f"select link_event('default', {A}, 3, '', 'run.retried', '{{}}');"
        + RELINK.format(A),
        "is not what seal 1 signed",
    ),
    "add an event at the end": (
        "select link_event(tenant, id, last_event + 1, last_hash, 'run.retried', '{}') "
        f"from runs where id = {A}",
        "that the run has as its last",
    ),
    "add an event that nothing bears out": (
        f"select append_event({A}, 'run.cancelled', '{{}}')",
        "field 'status'",
    ),
    "add an event of a kind that is not declared": (
        f"select append_event({A}, 'gate.waived', '{{}}')",
        "(gate.waived) is of no kind",
    ),
    "add an event that lacks its fields": (
        f"select append_event({A}, 'effect.done', '{{}}')",
        "is malformed",
    ),
    "cut off a sealed tail": (
        from_the_log(f"delete from {{}} where {OF_A} and seq > 5") + RELINK.format(A),
        "The log ends at event 5, but seal 1",
    ),
    "rebuild a whole chain": (REBUILT, "is not what seal 1 signed"),
    "change a decision": (f"update decisions set action = 'reject' where {OF_A}", "to reject by"),
    "change who decided": (f"update decisions set actor = 'bob' where {OF_A}", "by bob"),
    "change how they were identified": (
        f"update decisions set identified_by = 'password' where {OF_A}",
        "field 'identified_by'",
    ),
    "backdate a decision": (
        f"update decisions set at = at - interval '1 second' where {OF_A}",
        "field 'at'",
    ),
    "change a comment": (
        f"update decisions set {swapped('content', 'Fine', 'Dire')} where {OF_A}",
        "field 'content'",
    ),
    "remove a decision": (f"delete from decisions where {OF_A}", "by ann at gate"),
    "move a signature to another thread": (
        f"update decisions set run_id = {OPEN}, gate_id = (select id from gates "
        f"where run_id = {OPEN}) where {OF_A}",
        "is missing",
    ),
    "change an outcome": (f"update gates set outcome = 'reject' where {OF_A}", "field 'outcome'"),
    "change what was shown": (
        f"update gates set {swapped('shows', 'Q4', 'Q5')} where {OF_A}",
        "field 'shows'",
    ),
    "change a title": (f"update gates set title = 'Other' where {OF_A}", "field 'title'"),
    "change a gate's rules": (
        f"""update gates set rules = rules || '{{"alone_may_sign": true}}' where {OF_A}""",
        "field 'rules'",
    ),
    "move a deadline": (f"update gates set due_at = null where {OF_A}", "field 'due_at'"),
    "change a question": (f"""update gate_messages set text = '"No"' where {OF_A}""", "Message 1"),
    "change a document": (
        f"update attachments set {swapped('content', 'of a', 'of c')}",
        "is changed or missing",
    ),
    "remove a document": (f"delete from run_attachments where {OF_A}", "document or attachment"),
    "change the input": (f"update runs set input = '{{ }}' where id = {A}", "field 'input'"),
    "change the submitter": (f"update runs set submitter = 'eve' where id = {A}", "'submitter'"),
    "change the version": (f"update runs set version = 2 where id = {A}", "field 'version'"),
    "pass it off as a what-if": (
        f"update runs set forked_from = 'b' where id = {A}",
        "'forked_from'",
    ),
    "age a thread": (
        f"update runs set started_at = started_at - interval '9 years' where id = {A}",
        "field 'started_at'",
    ),
    "change the state": (
        f"update checkpoint_blobs set {swapped('blob', 'r-1', 'r-2')} where {STATE_OF_A}",
        "the state's 'receipt'",
    ),
    "remove part of the state": (
        f"delete from checkpoint_blobs where {STATE_OF_A} and channel = 'receipt'",
        "the state's 'receipt'",
    ),
    "point a checkpoint at an earlier value": (
        "update checkpoints set checkpoint = jsonb_set(checkpoint, '{channel_versions,report}', "
        f"""'"00000002"') where {STATE_OF_A}""",
        "Checkpoint",
    ),
    "add a checkpoint": (
        "insert into checkpoints select tenant, thread_id, checkpoint_ns, 'z', null, type, "
        f"checkpoint, metadata from checkpoints where {STATE_OF_A} limit 1",
        "Checkpoint z is stored, but is not in the log",
    ),
    "change a branch's output": (
        f"update checkpoint_writes set {swapped('blob', 'quick', 'other')} where {STATE_OF_A}",
        "Output ",
    ),
    "change a model's reply": (
        f"update ledger set {swapped('result', '7', '8')} where {OF_A} and kind = 'model'",
        "field 'result'",
    ),
    "blank a prompt": (
        f"update ledger set request = null where {OF_A} and kind = 'model'",
        "field 'request'",
    ),
    "remove an effect": (f"delete from ledger where {OF_A} and kind = 'effect'", "ledger's entry"),
    "remove a legal hold": (f"delete from holds where {OF_A}", "The legal hold"),
    "remove a thread": (removal(A), "A thread has been removed"),
    "put another thread in its place": (
        removal(A) + f"update runs set thread_id = 'a' where id = {B}",
        "under another thread id",
    ),
    "remove a thread and the database's seals": (removal(A) + "delete from seals", "Seal 1"),
    "rebuild a chain and remove the database's seals": (REBUILT + "delete from seals", "Seal 1"),
}
ELSEWHERE = {
    "remove a run and leave its events": (
        f"set session_replication_role = replica; delete from runs where id = {A}",
        "has been removed",
    ),
    "approve an open gate": (
        f"update gates set status = 'decided', outcome = 'approve' where run_id = {OPEN}",
        "Thread 'open': Gate",
    ),
    "move a seal's signature to other heads": (
        "update seals set signed = convert_to(replace(convert_from(signed, 'UTF8'), "
        f"{A}::text, {B}::text), 'UTF8') where number = 1",
        "Seal 1 differs from its copy",
    ),
    "remove the newest seal": ("delete from seals where number = 2", "Seal 2 is missing from"),
    "replay a seal": (
        "insert into seals select tenant, 3, signed, 0 from seals where number = 1",
        "Seal 3 belongs to another",
    ),
    "grant a role": ("update users set roles = '{admin,reviewer}'", "The user ada differs"),
    "add a user": ("insert into users values ('default', 'eve', 'eve', '{admin}')", "user eve"),
    "shorten retention": ("update retention_policies set min_days = 1", "field 'min_days'"),
    "remove the tenant's own log": (
        from_the_log(f"delete from {{}} where {OWN_LOG}") + "delete from users",
        "The tenant's own log: The log ends at event 0",
    ),
}


@pytest.fixture(scope="module")
def original(paraph_server, tmp_path_factory):
    """A sealed database and its home, which each test gets a copy of."""
    home = tmp_path_factory.mktemp("sealed")
    with paraph_server.database() as database, pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "environ", {"PARAPH_HOME": str(home)})
        with Paraph([CASE], database_url=database.url) as app:
            complete(app, "a")
            app.retention.hold("a", reason="A dispute.", actor="ada")
            app.audit.seal()
            complete(app, "b")
            begin(app, "open")
            app.accounts.add("ada", ["admin"], actor="ada")
            app.retention.set_policy(min_days=30, actor="ada")
            app.audit.seal()
        yield database.url, home


@pytest.fixture
def tampered(original, home):
    """Runs statements as the superuser, and gives a Paraph on the result."""
    url, made = original
    shutil.copytree(made, home)
    copy = make_conninfo(url, dbname="tampered")
    with closing(psycopg.connect(url, dbname="postgres", autocommit=True)) as server:
        server.execute(f'create database tampered template "{conninfo_to_dict(url)["dbname"]}"')
        with Paraph(database_url=copy) as app:

            def tamper(statements):
                with psycopg.connect(copy) as superuser:
                    superuser.execute(f"set search_path = paraph; {statements}")
                return app

            yield tamper
        server.execute("drop database tampered with (force)")


def test_the_untouched_record_verifies_and_is_all_sealed(tampered):
    verdict = intact(tampered(RELINK.format(A)))  # the forger's linking is faithful
    assert (verdict.threads, verdict.seals, verdict.unsealed, verdict.caveats()) == (3, 2, 0, [])


@pytest.mark.parametrize("deed", IN_THREAD_A)
def test_tampering_with_a_thread_is_named(tampered, deed):
    statements, told = IN_THREAD_A[deed]
    app = tampered(statements)
    assert told in first_problem(app.audit.verify("a"))
    assert any(told in problem.message for problem in app.audit.verify().problems)
    assert "a" in [problem.thread_id for problem in app.audit.verify("a").problems]


@pytest.mark.parametrize("deed", ELSEWHERE)
def test_other_tampering_is_named(tampered, deed):
    statements, told = ELSEWHERE[deed]
    assert told in first_problem(tampered(statements).audit.verify())


def test_a_signature_moved_to_an_open_thread_is_named_there_and_spares_the_others(tampered):
    app = tampered(IN_THREAD_A["move a signature to another thread"][0])
    assert "is stored, but is not in the log" in first_problem(app.audit.verify("open"))
    intact(app, "b")


def test_a_later_seal_does_not_vouch_for_a_rebuilt_chain(tampered):
    app = tampered(REBUILT + "update runs set sealed_event = 0")
    assert app.audit.seal()
    assert "is not what seal 1 signed" in first_problem(app.audit.verify())


def test_a_chain_rebuilt_before_any_seal_passes_and_is_counted_as_unsealed(tampered, home):
    shutil.rmtree(home / "seals")
    verdict = intact(tampered(REBUILT + "delete from seals"))
    assert verdict.unsealed == verdict.events > 0
