-- Jobs for workers, on DBOS queues. A job means "advance this run", and holds only its id.
--
-- The run's row is the truth. A run has a job while it is queued or its lease has lapsed, and loses
-- it to whoever takes the lease, so there are no finished jobs. Lock the run first, then its job.

create function paraph.job_id(_run paraph.runs) returns text
language sql immutable as $$ select _run.id::text || '/' || _run.tenant $$;

create function paraph.drop_job(_run paraph.runs) returns void language plpgsql as $$
declare
    _job text := paraph.job_id(_run);
begin
    delete from paraph_dbos.workflow_status where workflow_uuid = _job;
    delete from paraph_dbos.workflow_input where workflow_uuid = _job;
end $$;

-- Gives a run the job that it should have now, if any. The caller holds the run's row.
-- Each graph has a queue, so that a worker sees only what it has the code for.
create function paraph.schedule(_run paraph.runs) returns void language plpgsql as $$
begin
    perform paraph.drop_job(_run);
    if _run.status = 'queued' or _run.status = 'running' and _run.lease_expires < paraph.now() then
        perform paraph_dbos.enqueue_workflow(
            workflow_name => 'advance',
            queue_name => concat_ws(':', _run.workflow, _run.version, _run.fingerprint),
            workflow_id => paraph.job_id(_run),
            app_version => 'paraph',
            application_name => 'paraph',
            priority => 1001 - _run.priority);  -- DBOS counts from 1, and takes the lowest first
        -- A run that was cut short has queued once already.
        update paraph_dbos.workflow_status
        set created_at = extract(epoch from _run.started_at) * 1000
        where _run.status = 'running' and workflow_uuid = paraph.job_id(_run);
    end if;
end $$;

create function paraph.keep_job() returns trigger language plpgsql as $$
begin
    if tg_op = 'DELETE' then
        perform paraph.drop_job(old);
    else
        perform paraph.schedule(new);
    end if;
    return null;
end $$;

create trigger job_for_new_run after insert on paraph.runs
for each row when (new.status = 'queued') execute function paraph.keep_job();

create trigger job_for_changed_run
after update of status, fence, version, fingerprint, priority on paraph.runs
for each row execute function paraph.keep_job();

create trigger job_for_deleted_run after delete on paraph.runs
for each row execute function paraph.keep_job();

-- The functions below look across tenants, and return nothing of any tenant's.

-- How many of the next _room jobs are in each of these queues. DBOS orders only within one.
create function paraph.next_jobs(_queues text[], _room integer)
returns table (queue text, jobs bigint) language plpgsql stable as $$
begin
    return query
    select name, count(*) from (
        select queues.name, head.priority
        from unnest(_queues) as queues (name), lateral (
            select priority, created_at from paraph_dbos.workflow_status
            where queue_name = queues.name and status = 'ENQUEUED'
            order by priority, created_at limit _room
        ) as head
        order by head.priority, head.created_at limit _room
    ) as first
    group by name order by min(priority);
end $$;

-- Brings back what a dead process held: claims that it made no lease of, and leases. It renews the
-- caller's own claims, and waits for no lock. _thorough also looks for queued runs with no job.
create function paraph.recover_jobs(_held text[], _lease_seconds float8, _thorough boolean)
returns void language plpgsql as $$
declare
    _now_ms   bigint := extract(epoch from clock_timestamp()) * 1000;
    -- No lease could be renewed while the server was down.
    _settled  boolean := pg_postmaster_start_time()
                         < clock_timestamp() - make_interval(secs => _lease_seconds / 2);
    _statuses text[] := case when _thorough then '{running,queued}' else '{running}' end;
    _tenant   text;
    _run      paraph.runs;
begin
    update paraph_dbos.workflow_status
    set status = case when workflow_uuid = any (_held) then 'PENDING' else 'ENQUEUED' end,
        started_at_epoch_ms = _now_ms
    where workflow_uuid in (
        select workflow_uuid from paraph_dbos.workflow_status
        where status = 'PENDING' and (
            workflow_uuid = any (_held) or started_at_epoch_ms < _now_ms - _lease_seconds * 1000)
        for update skip locked);

    for _tenant in select tenant from paraph.tenants loop
        perform set_config('paraph.tenant', _tenant, true);
        for _run in
            select * from paraph.runs
            where tenant = _tenant and status in ('queued', 'running') and status = any (_statuses)
              and (status = 'queued' or _settled and lease_expires < paraph.now())
              and not exists (
                  select from paraph_dbos.workflow_status
                  where workflow_uuid = paraph.job_id(runs) and status in ('ENQUEUED', 'PENDING'))
            for no key update skip locked
        loop
            perform paraph.schedule(_run);
        end loop;
    end loop;
end $$;
