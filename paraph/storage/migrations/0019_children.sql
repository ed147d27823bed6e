-- The thread that started this one as its child. It never changes, and erasure leaves it.
alter table paraph.runs add column parent text;

create index runs_children on paraph.runs (tenant, parent) where parent is not null;
