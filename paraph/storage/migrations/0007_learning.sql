-- What a tenant has learned for each playbook. The highest version is the one in use.

create table paraph.learned_weights (
    tenant      text not null,
    playbook    text not null,
    version     integer not null,
    sha256      text not null,
    content     bytea,                -- dropped once it needs refitting and has a successor
    report      jsonb not null,       -- counts and requirement ids, and no document's text
    needs_refit boolean not null default false,
    made_by     text not null,
    made_at     timestamptz not null default paraph.now(),
    primary key (tenant, playbook, version)
);

-- The runs that any part of a version was fitted on.
create table paraph.learned_from (
    tenant   text not null,
    playbook text not null,
    version  integer not null,
    run_id   uuid not null references paraph.runs,
    primary key (tenant, playbook, version, run_id),
    foreign key (tenant, playbook, version) references paraph.learned_weights
);

create index learned_from_run on paraph.learned_from (run_id);

select paraph.isolate('learned_weights', 'learned_from');
