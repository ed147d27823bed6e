-- The thread that a what-if was forked from. It is set with the row and never changes, so every
-- driver knows from the run alone that nothing may leave it.
alter table paraph.runs add column forked_from text;

create index runs_forked on paraph.runs (tenant, forked_from) where forked_from is not null;
