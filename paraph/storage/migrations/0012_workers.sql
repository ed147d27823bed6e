-- When a waiting run must be queued again, by paraph.now().
alter table paraph.runs add column wake_at timestamptz;
create index runs_to_wake on paraph.runs (tenant, wake_at) where status = 'waiting' and wake_at is not null;
