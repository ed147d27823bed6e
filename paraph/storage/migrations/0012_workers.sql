-- Jobs for workers, on Procrastinate's queues in the schema paraph_jobs. A job means "advance this
-- run". The run's row is the truth: it names its job, and workers give one to any run that lacks it.

drop function paraph.keep_job, paraph.schedule, paraph.drop_job, paraph.job_id,
    paraph.next_jobs, paraph.recover_jobs cascade;

-- Of format 1's queue only its version is left, as dumps of that format's rows refer to it.
drop schema paraph_dbos cascade;
create schema paraph_dbos;
create table paraph_dbos.dbos_migrations (version bigint primary key);
insert into paraph_dbos.dbos_migrations values (142);

alter table paraph.runs
    add column job bigint,
    -- When a waiting run must be taken up again, by paraph.now().
    add column wake_at timestamptz,
    -- What a running run was doing at its last heartbeat. It names nodes, and holds no content.
    add column activity text;

create index runs_to_wake on paraph.runs (tenant, wake_at)
    where status = 'waiting' and wake_at is not null;
create index runs_without_job on paraph.runs (tenant) where status = 'queued' and job is null;

-- The runs of all tenants that a worker should take. It returns only ids.
-- Without _with_job it leaves out those that name a job, and without _lapsed those whose lease has
-- lapsed.
create function paraph.free_runs(_with_job boolean, _lapsed boolean)
returns table (tenant text, id uuid, job bigint, priority integer, since timestamptz)
language plpgsql as $$
declare
    _now    timestamptz := paraph.now();
    _tenant text;
begin
    for _tenant in select tenants.tenant from paraph.tenants loop
        perform set_config('paraph.tenant', _tenant, true);
        return query
        select _tenant, free.id, free.job, free.priority, free.updated_at from (
            select * from paraph.runs r where status = 'queued' and r.job is null
            union all
            select * from paraph.runs r where status = 'queued' and r.job is not null and _with_job
            union all
            select * from paraph.runs where status = 'running' and lease_expires < _now and _lapsed
            union all
            select * from paraph.runs where status = 'waiting' and wake_at <= _now
        ) as free
        where free.tenant = _tenant and (_with_job or free.job is null);
    end loop;
end $$;

-- Whoever may queue a run may use the queue, so an upgrade needs no new grant.
do $$
declare
    _role text;
begin
    for _role in
        select grantee::regrole::text from pg_class, aclexplode(relacl)
        where oid = 'paraph.runs'::regclass and privilege_type = 'INSERT' and grantee <> 0
    loop
        execute format(
            'grant usage on schema paraph_jobs to %1$s;
             grant select, insert, update, delete on all tables in schema paraph_jobs to %1$s;
             grant usage on all sequences in schema paraph_jobs to %1$s;
             grant execute on all functions in schema paraph_jobs to %1$s', _role);
    end loop;
end $$;
