-- A deal's files between their upload and the confirmation of their playbooks.

create table paraph.unconfirmed_deals (
    tenant    text not null,
    uploader  text not null,
    id        text not null,
    at        timestamptz not null default paraph.now(),
    form      bytea not null,    -- JSON: what was typed beside the files
    originals bytea[] not null,
    documents bytea[] not null,  -- JSON: what was read from each of the originals
    parcels   bytea[] not null,
    primary key (tenant, uploader, id)
);

select paraph.isolate('unconfirmed_deals');
