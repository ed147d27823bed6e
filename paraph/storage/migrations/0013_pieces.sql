-- A large value is stored as what is new in it, with references to rows that the run already has.
-- `paraph/checkpoints/pieces.py` gives the format. Rows that hold a whole value are as they were.

-- The stock saver puts a type that it does not know in its error, so this one says what to do.
-- Paraph itself goes by a row's bytes, which the log's digests cover.
create function paraph.type_of(_stored text) returns text language sql immutable as $$
    select case when starts_with(_stored, '{"$type":"$')
        then 'pieces (read them with search_path=paraph_stock)' else 'json' end
$$;

-- A row that refers to others, as jsonb. Null for one that holds a whole value.
create function paraph.referring(_blob bytea) returns jsonb language sql stable as $$
    select case when substring(_blob for 11) = '{"$type":"$'::bytea
        then convert_from(_blob, 'UTF8')::jsonb end
$$;

create function paraph.sources_of(_blob bytea)
returns table (namespace text, channel text, version text) language plpgsql stable rows 1 as $$
begin
    return query select source ->> 0, source ->> 1, source ->> 2
    from jsonb_array_elements(paraph.referring(_blob) -> 'from') as source;
end $$;

-- Everything that an executor writes while it runs a graph comes through here, so the fence is
-- checked in the same statement as the write, and the event shares its transaction. Takes the
-- commits of any number of runs, and returns whether it accepted each. Without _wait, it passes over
-- a run whose row is locked, and returns null for that run's commits.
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

        select fence, status, last_commit, last_event, last_hash into _lease
        from paraph.runs where id = _run and tenant = _tenant
            and _run <> all (_busy)  -- a later commit must not overtake one that was passed over
        for no key update skip locked;
        if not found then
            if _wait then
                select fence, status, last_commit, last_event, last_hash into _lease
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
                    or _lease.status = 'cancelled' and _commit ? 'ends_call') then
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

-- Returns a row's whole value, by following each stretch back to the row that has its text.
create function paraph.whole(_thread text, _blob bytea)
returns bytea language plpgsql stable set jit = off as $$
declare
    _whole   bytea;
    _damaged boolean;
begin
    if paraph.referring(_blob) is null then
        return _blob;
    end if;
    -- A stretch is `size` bytes of `blob` after the first `skip`, and belongs at `place`.
    with recursive stretch (place, skip, size, blob, depth) as (
        select 0::bigint, 0::bigint, null::bigint, _blob, 0
        union all
        select place + greatest(begins - skip, 0), start + greatest(skip - begins, 0),
               least(begins + length, skip + size) - greatest(begins, skip),
               coalesce(convert_to(literal, 'UTF8'), (
                   select b.blob from paraph.checkpoint_blobs b
                   where b.thread_id = _thread and b.checkpoint_ns = source ->> 0
                     and b.channel = source ->> 1 and b.version = source ->> 2)),
               depth + 1
        from stretch, lateral (
            select *, sum(length) over (order by number) - length as begins from (
                select number, said -> 'from' -> (piece ->> 0)::integer as source, literal,
                       coalesce((piece ->> 1)::integer, 0) as start,
                       coalesce((piece ->> 2)::integer, octet_length(literal)) as length
                from (select paraph.referring(blob) as said offset 0) as parsed,
                jsonb_array_elements(said -> 'value') with ordinality as each (element, number),
                lateral (
                    select case jsonb_typeof(element) when 'array' then element end as piece,
                           case jsonb_typeof(element) when 'string' then element #>> '{}' end
                               as literal
                ) as kinds
            ) as pieces
        ) as placed
        where begins + length > skip and (size is null or begins < skip + size)
          -- Only rows that someone has made refer to each other can go deeper.
          and depth <= (select count(*) from paraph.checkpoint_blobs where thread_id = _thread)
    ), texts as (
        select place, substring(blob from skip::integer + 1 for size::integer) as text
        from stretch where substring(blob for 11) <> '{"$type":"$'::bytea
    )
    select string_agg(text, '' order by place),
           (sum(length(text)) = (select sum(size) from stretch where depth = 1)) is not true
    into _whole, _damaged from texts;
    if _damaged then
        raise data_corrupted using message =
            'A stored value is missing or has been changed. Run `paraph audit verify`.';
    end if;
    return _whole;
end $$;

-- The tables as LangGraph's own saver expects them, with every value whole. The views have only
-- the rights of whoever reads them, so they are open to all, and row-level security still binds.
do $$ begin
    create schema if not exists paraph_stock;

    create view paraph_stock.checkpoints with (security_invoker) as
    select thread_id, checkpoint_ns, checkpoint_id, parent_checkpoint_id, type,
           checkpoint #- '{channel_versions,__shared__}' as checkpoint, metadata
    from paraph.checkpoints;

    create view paraph_stock.checkpoint_blobs with (security_invoker) as
    select thread_id, checkpoint_ns, channel, version, 'json'::text as type,
           paraph.whole(thread_id, blob) as blob
    from (
        select thread_id, checkpoint_ns, channel, version, blob from paraph.checkpoint_blobs
        where channel not in ('__shared__', '__part__')
        union all
        select thread_id, checkpoint_ns, channel, version, coalesce((
            select b.blob from paraph.checkpoint_blobs b
            where b.thread_id = shared.thread_id and b.checkpoint_ns = source ->> 0
              and b.channel = source ->> 1 and b.version = source ->> 2
        ), '{"$type":"$missing"}')
        from (
            select distinct thread_id, checkpoint_ns, (listed ->> 0) collate "C" as channel,
                   (listed ->> 1) collate "C" as version, source
            from paraph.checkpoint_blobs, rows from (
                jsonb_array_elements(paraph.referring(blob) -> 'value'),
                jsonb_array_elements(paraph.referring(blob) -> 'from')
            ) as each (listed, source)
            where channel = '__shared__'
        ) as shared
    ) as stored;

    create view paraph_stock.checkpoint_writes with (security_invoker) as
    select thread_id, checkpoint_ns, checkpoint_id, task_id, idx, channel, 'json'::text as type,
           paraph.whole(thread_id, blob) as blob, task_path
    from paraph.checkpoint_writes;

    grant usage on schema paraph_stock to public;
    grant select on all tables in schema paraph_stock to public;
exception when insufficient_privilege then
    -- An earlier installation has left the schema to another owner. Paraph itself needs no view.
    raise warning 'The views for the stock saver were not made: %', sqlerrm;
end $$;
