-- How long threads are kept, what keeps them longer, and what erasure leaves to do.

create table paraph.retention_policies (
    tenant          text not null,
    workflow        text not null,   -- '' for the workflows that have no policy of their own
    min_days        integer,
    max_days        integer,
    transcript_days integer,
    primary key (tenant, workflow)
);

-- Those in force. The thread's log has the lifted ones.
create table paraph.holds (
    tenant text not null,
    run_id uuid not null references paraph.runs,
    id     text not null,
    reason bytea not null,
    actor  text not null,
    at     timestamptz not null default paraph.now(),
    primary key (run_id, id)
);

-- Where erased threads' reports would be. Each machine removes those under its own home.
create table paraph.erased_folders (
    tenant text not null,
    name   text not null,
    primary key (tenant, name)
);

select paraph.isolate('retention_policies', 'holds', 'erased_folders');
