-- The wording that a held run has to lose when its last hold is lifted. It is worked out during the
-- erasure, because that needs the erased thread's own data, and the record of a fork's origin.
alter table paraph.memory_quotes add column wording bytea;
