-- LangGraph's long-term store. An item belongs to the run that last wrote it, and is erased with
-- that run. One that was written outside any run has none. A what-if writes to a shelf of its own,
-- named by its id, on which a null value hides the tenant's item.
create table paraph.store_items (
    tenant     text not null,
    shelf      text not null,
    namespace  text[] not null,
    key        text not null,
    value      bytea,
    run_id     uuid references paraph.runs,
    seq        bigint generated always as identity,
    created_at timestamptz not null default paraph.now(),
    updated_at timestamptz not null default paraph.now(),
    primary key (tenant, shelf, namespace, key)
);

create index store_items_of_run on paraph.store_items (run_id);

select paraph.isolate('store_items');
