-- A tenant's published playbooks. Rows are only added, and the highest number is the one in use.
create table paraph.playbook_versions (
    tenant   text not null,
    name     text not null,
    number   integer not null check (number > 0),
    source   bytea,                -- the YAML as it was typed, in UTF-8; null for a withdrawal
    content  bytea,                -- JSON: the playbook with all that it inherits
    digest   text,                 -- of `content`
    extends  text,                 -- the playbook that it inherits from, and that one's digest
    inherits text,
    restores integer,              -- the earlier version that this one publishes again
    comment  text not null,
    actor    text not null,
    at       timestamptz not null default paraph.now(),
    primary key (tenant, name, number),
    check (num_nulls(source, content, digest) in (0, 3))
);

select paraph.isolate('playbook_versions');
