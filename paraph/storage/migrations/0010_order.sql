-- Orders that no clock can disturb.

-- LangGraph makes a checkpoint's id from the clock of the machine that wrote it, so the latest
-- checkpoint is found by its step instead.
create index checkpoints_by_step on paraph.checkpoints (thread_id, checkpoint_ns, (metadata -> 'step'));

-- The order in which a run's calls began. Earlier entries have none, and come first.
alter table paraph.ledger add column seq bigint;
create sequence paraph.ledger_seq owned by paraph.ledger.seq;
alter table paraph.ledger alter column seq set default nextval('paraph.ledger_seq');
