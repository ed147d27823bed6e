-- What supports the work at the queue: unsent drafts, and batches of uploads.

create table paraph.gate_drafts (
    tenant   text not null,
    run_id   uuid not null references paraph.runs,
    gate_id  text not null references paraph.gates,
    author   text not null,          -- folded, as users.key
    revision integer not null,       -- of the gate, when the author last saw it
    fields   bytea not null,
    saved_at timestamptz not null default paraph.now(),
    primary key (gate_id, author)
);

create index gate_drafts_of_run on paraph.gate_drafts (run_id);

-- A batch is the uploads that share an id and an uploader.
create table paraph.uploads (
    seq      bigint generated always as identity primary key,
    tenant   text not null,
    batch    text not null,
    uploader text not null,
    playbook text not null,
    name     text not null,
    run_id   uuid references paraph.runs,
    refusal  text,                   -- why it started no run
    at       timestamptz not null default paraph.now(),
    check ((run_id is null) <> (refusal is null))
);

create index uploads_of_batch on paraph.uploads (tenant, batch, seq);
create index uploads_of_run on paraph.uploads (run_id);

select paraph.isolate('gate_drafts', 'uploads');
