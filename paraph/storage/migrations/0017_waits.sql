-- What a run that lives for months needs: signals, labels, gates that expire, and undoing.

create table paraph.signals (
    tenant        text not null,
    run_id        uuid not null references paraph.runs,
    number        integer not null,  -- the order of arrival within the run
    name          text not null,
    key           text not null,
    actor         text not null,
    identified_by text not null,
    content       bytea not null,    -- the value, its attachments and the request's fingerprint
    at            timestamptz not null,
    primary key (run_id, number),
    unique (run_id, name, key)
);

-- These are rows and not one jsonb column, because under row-level security the planner cannot
-- use an index for containment.
create table paraph.labels (
    tenant text not null,
    run_id uuid not null references paraph.runs,
    name   text not null,
    value  text not null,
    primary key (run_id, name)
);

create index labels_by_value on paraph.labels (tenant, value, name) include (run_id);

select paraph.isolate('signals', 'labels');

alter table paraph.gates
    drop constraint gates_status_check,
    -- Every existing row passed the narrower check, so none need be read.
    add constraint gates_status_check
        check (status in ('open', 'decided', 'withdrawn', 'superseded', 'expired')) not valid,
    -- When the next reminder of the deadline is due.
    add column remind_at timestamptz,
    -- The folded names of those whom a separation of duties keeps from this gate.
    add column barred text[] not null default '{}';

create index gates_to_remind on paraph.gates (tenant, remind_at)
    where status = 'open' and remind_at is not null;

-- The run was cancelled with its effects to be undone. Its graph never goes on.
alter table paraph.runs add column undoing boolean not null default false;

-- The runs of all tenants whose time has come and that have no job yet. It returns only ids.
create index runs_asleep on paraph.runs (tenant, wake_at)
    where status = 'waiting' and wake_at is not null and job is null;

create function paraph.due_runs(_most_per_tenant integer)
returns table (tenant text, id uuid) language plpgsql as $$
declare
    _now    timestamptz := paraph.now();
    _tenant text;
begin
    for _tenant in select tenants.tenant from paraph.tenants loop
        perform set_config('paraph.tenant', _tenant, true);
        return query
        select _tenant, r.id from paraph.runs r
        where r.tenant = _tenant and r.status = 'waiting' and r.wake_at <= _now and r.job is null
        order by r.wake_at limit _most_per_tenant;
    end loop;
end $$;

-- As before, except that a run which waits to be undone also accepts the end of a call.
create or replace function paraph.commit_steps(_commits jsonb, _wait boolean)
returns boolean[] language plpgsql as $$
declare
    _commit   jsonb;
    _index    integer;
    _run      uuid;
    _tenant   text;
    _lease    record;
    _source   jsonb;
    _busy     uuid[] := '{}';
    _accepted boolean[] := '{}';
begin
    for _index in 0 .. jsonb_array_length(_commits) - 1 loop
        _commit := _commits -> _index;
        _run := _commit ->> 'run';
        _tenant := set_config('paraph.tenant', _commit ->> 'tenant', true);

        select fence, status, undoing, last_commit, last_event, last_hash into _lease
        from paraph.runs where id = _run and tenant = _tenant
            and _run <> all (_busy)  -- a later commit must not overtake one that was passed over
        for no key update skip locked;
        if not found then
            if _wait then
                select fence, status, undoing, last_commit, last_event, last_hash into _lease
                from paraph.runs where id = _run and tenant = _tenant for no key update;
            elsif exists (select from paraph.runs where id = _run and tenant = _tenant) then
                _busy := _busy || _run;
                _accepted := array_append(_accepted, null);
                continue;
            end if;
        end if;

        -- How a call ended is worth knowing even if the run was cancelled meanwhile.
        if not found or _lease.fence <> (_commit ->> 'fence')::bigint
            or not (_lease.status = 'running'
                    or (_lease.status = 'cancelled' or _lease.undoing and _lease.status <> 'erased')
                        and _commit ? 'ends_call') then
            _accepted := _accepted || false;
            continue;
        end if;
        _accepted := _accepted || true;
        -- Sent again because the reply to its commit was lost.
        continue when (_commit ->> 'number')::bigint <= _lease.last_commit;

        if _commit ? 'checkpoint' then
            insert into paraph.checkpoints values (
                _tenant, _run, _commit ->> 'ns', _commit #>> '{checkpoint,id}',
                _commit ->> 'parent', null, _commit -> 'checkpoint', _commit -> 'metadata');
        end if;
        if _commit ? 'blobs' then
            insert into paraph.checkpoint_blobs
            select _tenant, _run, _commit ->> 'ns', blob ->> 0, blob ->> 1,
                   paraph.type_of(blob ->> 2), convert_to(blob ->> 2, 'UTF8')
            from jsonb_array_elements(_commit -> 'blobs') blob;
        end if;
        if _commit ? 'writes' then
            insert into paraph.checkpoint_writes
            select _tenant, _run, _commit ->> 'ns', _commit ->> 'parent', _commit ->> 'task',
                   idx - 1, write ->> 0, paraph.type_of(write ->> 1),
                   convert_to(write ->> 1, 'UTF8'), _commit ->> 'position'
            from jsonb_array_elements(_commit -> 'writes') with ordinality as each (write, idx);
        end if;
        if _commit ? 'sources' then
            -- An earlier commit of the run may have failed alone. Nothing may build on that one.
            for _source in select jsonb_array_elements(_commit -> 'sources') loop
                perform from paraph.checkpoint_blobs
                where thread_id = _run::text and checkpoint_ns = _source ->> 0
                  and channel = _source ->> 1 and version = _source ->> 2;
                if not found then
                    raise foreign_key_violation using message = format(
                        'Version %s of the state''s %L is not stored, and a later value needs it',
                        _source ->> 2, _source ->> 1);
                end if;
            end loop;
        end if;
        if _commit ? 'ledger' then
            insert into paraph.ledger
                (tenant, run_id, key, position, kind, status, attempt, approvals,
                 request, result, error)
            select _tenant, _run, key, "position", kind, status, attempt, approvals,
                   convert_to(request, 'UTF8'), convert_to(result, 'UTF8'), error
            from jsonb_to_record(_commit -> 'ledger') as entry (
                key text, "position" text, kind text, status text, attempt integer,
                approvals text[], request text, result text, error text)
            on conflict (run_id, key) do update
            set status = excluded.status, attempt = excluded.attempt,
                approvals = excluded.approvals, result = excluded.result,
                error = excluded.error, updated_at = paraph.now();
        end if;

        update paraph.runs
        set last_commit = coalesce((_commit ->> 'number')::bigint, last_commit),
            crashes = case when _commit ? 'checkpoint' then 0 else crashes end,
            last_event = _lease.last_event + 1,
            last_hash = paraph.link_event(
                _tenant, _run, _lease.last_event + 1, _lease.last_hash,
                _commit ->> 'event', convert_to(_commit ->> 'body', 'UTF8')),
            updated_at = paraph.now()
        where id = _run;
    end loop;
    return _accepted;
end $$;
