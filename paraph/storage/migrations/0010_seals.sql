-- Signed statements of the chains' heads. Each is also written to a folder outside the database.

create table paraph.seals (
    tenant  text not null,
    number  bigint not null,
    signed  bytea not null,
    log_seq bigint not null,         -- how far the tenant's own log had been sealed by then
    primary key (tenant, number)
);

select paraph.isolate('paraph.seals');

-- Which chains the next seal must name. It is kept on the row that every writer locks, so the
-- order of commits does not matter. `unsealed` changes once between seals, and not at every step,
-- so a step's update still touches no index. Verification trusts neither column.
alter table paraph.runs
    add column sealed_event bigint not null default 0,
    add column unsealed boolean not null generated always as (last_event > sealed_event) stored;

create index runs_to_seal on paraph.runs (tenant, id) where unsealed;
