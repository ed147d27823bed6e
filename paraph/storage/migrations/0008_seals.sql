-- Signed statements of the chains' heads. Each is also written to a folder outside the database.

create table paraph.seals (
    tenant  text not null,
    number  bigint not null,
    signed  bytea not null,
    log_seq bigint not null,         -- how far the tenant's own log had been sealed by then
    primary key (tenant, number)
);

select paraph.isolate('seals');
