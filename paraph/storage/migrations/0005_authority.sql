-- Who may decide, by when, and who has taken a gate up.

create table paraph.users (
    tenant     text not null,
    key        text not null,        -- the name, folded, so that "Ann" and "ann" are one person
    name       text not null,
    roles      text[] not null,
    disabled   boolean not null default false,
    created_at timestamptz not null default paraph.now(),
    primary key (tenant, key)
);

alter table paraph.gates
    add column risk          integer not null default 0,
    add column due_at        timestamptz,
    add column escalate_to   text,
    add column escalated_at  timestamptz,   -- when the missed deadline was put on the record
    add column claimed_by    text,
    add column claimed_until timestamptz,
    add column asked         boolean not null default false;  -- the submitter owes an answer

-- The queue's orders. Under row-level security the planner cannot seek in an index on expressions.
alter table paraph.gates
    add column risk_order integer not null generated always as (-risk) stored,
    add column due_order  timestamptz not null
        generated always as (coalesce(due_at, '9999-01-01Z')) stored;

create index gates_by_risk on paraph.gates (tenant, risk_order, seq) where status = 'open';
create index gates_by_deadline on paraph.gates (tenant, due_order, seq) where status = 'open';
create index gates_to_escalate on paraph.gates (tenant, due_at)
    where status = 'open' and due_at is not null and escalated_at is null;

-- A decider's questions to the submitter, and the answers.
create table paraph.gate_messages (
    seq     bigint generated always as identity primary key,
    tenant  text not null,
    run_id  uuid not null references paraph.runs,
    gate_id text not null references paraph.gates,
    kind    text not null check (kind in ('question', 'answer')),
    actor   text not null,
    text    bytea not null,
    at      timestamptz not null default paraph.now()
);

create index gate_messages_of_gate on paraph.gate_messages (gate_id);
