-- Where runs wait for people, and what those decide and ask.

create table paraph.gates (
    id        text primary key,
    seq       bigint generated always as identity,
    tenant    text not null,
    run_id    uuid not null references paraph.runs,
    key       text not null,         -- tells apart the gates of one position
    position  text not null,
    node      text not null,
    kind      text not null check (kind in ('approval', 'question', 'unknown_outcome')),
    status    text not null default 'open'
        check (status in ('open', 'decided', 'withdrawn', 'superseded')),
    outcome   text,
    title     text not null,
    shows     bytea not null,
    edited    text[] not null default '{}',
    revision  integer not null default 1,
    role      text,
    quorum    integer not null,
    rules     jsonb not null,
    opened_at timestamptz not null default paraph.now(),
    closed_at timestamptz,

    risk          integer not null default 0,
    due_at        timestamptz,
    escalate_to   text,
    escalated_at  timestamptz,       -- when the missed deadline was put on the record
    claimed_by    text,
    claimed_until timestamptz,
    asked         boolean not null default false,  -- the submitter owes an answer

    -- The queue's orders. Under row-level security the planner cannot seek in an expression index.
    risk_order integer not null generated always as (-risk) stored,
    due_order  timestamptz not null generated always as (coalesce(due_at, '9999-01-01Z')) stored,

    check (status = 'superseded' or (status = 'decided') = (outcome is not null))
);

create unique index gates_one_per_position on paraph.gates (run_id, position, key)
    where status <> 'superseded';
create index gates_of_run on paraph.gates (run_id, seq);
create index gates_queue on paraph.gates (tenant, seq) where status = 'open';
create index gates_by_risk on paraph.gates (tenant, risk_order, seq) where status = 'open';
create index gates_by_deadline on paraph.gates (tenant, due_order, seq) where status = 'open';
create index gates_to_escalate on paraph.gates (tenant, due_at)
    where status = 'open' and due_at is not null and escalated_at is null;
-- The few that can be in someone's own view of the queue.
create index gates_of_someone on paraph.gates (tenant, seq)
    where status = 'open' and (claimed_by is not null or asked or kind = 'question');
create index gates_decided on paraph.gates (tenant, closed_at) where status = 'decided';

create table paraph.decisions (
    seq           bigint generated always as identity primary key,
    tenant        text not null,
    run_id        uuid not null references paraph.runs,
    gate_id       text not null references paraph.gates,
    action        text not null,
    actor         text not null,
    identified_by text not null,
    revision      integer not null,
    content       bytea not null,    -- comment, edits and answer
    at            timestamptz not null default paraph.now(),
    unique (gate_id, revision, actor, action)
);

create index decisions_of_run on paraph.decisions (run_id);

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

select paraph.isolate('gates', 'decisions', 'gate_messages');
