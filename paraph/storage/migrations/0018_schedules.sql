-- Named schedules. `next_at` moves on in the transaction that makes an occurrence's run.
create table paraph.schedules (
    tenant      text not null,
    name        text not null,
    id          text not null,       -- tells it from a deleted schedule of the same name
    workflow    text not null,
    cron        text not null,
    timezone    text not null,
    overlap     text not null check (overlap in ('allow', 'skip')),
    missed      text not null check (missed in ('latest', 'all', 'skip')),
    priority    integer not null,
    time_field  text,
    content     bytea not null,      -- JSON: the input, the labels, and a salt for the digest
    digest      text not null,       -- of the content, which the tenant's log must not hold
    actor       text not null,       -- who created it, and so submits its runs
    created_at  timestamptz not null default paraph.now(),
    paused      boolean not null default false,
    next_at     timestamptz not null,   -- the oldest occurrence that has not been dealt with
    last_at     timestamptz,            -- the latest occurrence that got a run
    last_thread text,
    passed_over text,                -- a sentence on the latest occurrences that got none
    problem     text,                -- why the latest attempt to start a run failed
    primary key (tenant, name)
);

create index schedules_due on paraph.schedules (tenant, next_at) where not paused;

select paraph.isolate('schedules');
