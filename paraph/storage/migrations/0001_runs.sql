-- Runs, their checkpoints, ledger and event log.
--
-- Content that users wrote is JSON in bytea columns: jsonb and text refuse NUL, and jsonb would
-- change the bytes that the log's digests cover. Every row has a tenant.

-- The one clock for leases, deadlines and the record, whichever machine asks.
create function paraph.now() returns timestamptz
language sql volatile as 'select clock_timestamp()';

-- Every query names its tenant. Row-level security is the second wall, for the one that forgets.
-- It is forced, so that it binds the tables' owner too: a migration that changes rows must visit
-- each of paraph.tenants, as paraph.recover_jobs does.
create function paraph.isolate(variadic _tables text[]) returns void language plpgsql as $$
declare
    _table text;
begin
    foreach _table in array _tables loop
        execute format(
            'alter table paraph.%I enable row level security, force row level security', _table);
        execute format(
            'create policy own_tenant on paraph.%I using (tenant = current_setting(%L, true))',
            _table, 'paraph.tenant');
    end loop;
end $$;

-- The only table that can be read across tenants, so that workers can visit each in turn.
create table paraph.tenants (tenant text primary key);

create table paraph.runs (
    id            uuid primary key,
    tenant        text not null,
    thread_id     text not null,
    workflow      text not null,
    version       integer not null,
    fingerprint   text not null,     -- of the graph's shape
    status        text not null check (status in
        ('queued', 'running', 'waiting', 'done', 'failed', 'cancelled', 'erased')),
    input         bytea,
    input_digest  text,              -- of the input as given, before defaults
    submitter     text,
    priority      integer not null default 0,
    error         text,
    started_at    timestamptz not null default paraph.now(),
    updated_at    timestamptz not null default paraph.now(),

    -- The lease. Its columns change at every step, so none of them is indexed.
    fence         bigint not null default 0,   -- raised by every new driver
    driver        text,
    lease_expires timestamptz,
    last_commit   bigint not null default 0,   -- the driver's count, to spot a commit sent again
    crashes       integer not null default 0,  -- lapsed leases since the run last made progress

    -- The head of the event chain.
    last_event    bigint not null default 0,
    last_hash     bytea not null default '',

    -- Which chains the next seal must name. It is kept on the row that every writer locks, so the
    -- order of commits does not matter. `unsealed` changes once between seals, so a step's update
    -- still touches no index. Verification trusts neither column.
    sealed_event  bigint not null default 0,
    unsealed      boolean not null generated always as (last_event > sealed_event) stored,

    -- The origin of a what-if. It never changes, so every driver knows that nothing may leave it.
    forked_from   text,
    -- Set on the runs that were unfinished in a restored backup. They may since have gone further.
    restored_at   timestamptz,

    unique (tenant, thread_id)
) with (fillfactor = 80);

create index runs_newest on paraph.runs (tenant, started_at desc);
create index runs_unfinished on paraph.runs (tenant, workflow, version, fingerprint)
    where status in ('queued', 'running', 'waiting', 'failed');
create index runs_to_drive on paraph.runs (tenant, status) where status in ('queued', 'running');
create index runs_of_submitter on paraph.runs (tenant, submitter, started_at desc) include (id);
create index runs_to_seal on paraph.runs (tenant, id) where unsealed;
create index runs_forked on paraph.runs (tenant, forked_from) where forked_from is not null;

-- These three have the columns that LangGraph's own Postgres saver reads. thread_id is runs.id.
create table paraph.checkpoints (
    tenant               text not null,
    thread_id            text collate "C" not null,
    checkpoint_ns        text collate "C" not null,
    checkpoint_id        text collate "C" not null,
    parent_checkpoint_id text,
    type                 text,
    checkpoint           jsonb not null,
    metadata             jsonb not null,
    primary key (thread_id, checkpoint_ns, checkpoint_id)
);

create table paraph.checkpoint_blobs (
    tenant        text not null,
    thread_id     text collate "C" not null,
    checkpoint_ns text collate "C" not null,
    channel       text collate "C" not null,
    version       text collate "C" not null,
    type          text not null,
    blob          bytea,
    primary key (thread_id, checkpoint_ns, channel, version)
);

create table paraph.checkpoint_writes (
    tenant        text not null,
    thread_id     text collate "C" not null,
    checkpoint_ns text collate "C" not null,
    checkpoint_id text collate "C" not null,
    task_id       text collate "C" not null,
    idx           integer not null,
    channel       text not null,
    type          text,
    blob          bytea not null,
    task_path     text not null,     -- the task's position
    primary key (thread_id, checkpoint_ns, checkpoint_id, task_id, idx)
);

-- Calls to the outside world: effects, transactions and recorded reads.
create table paraph.ledger (
    tenant      text not null,
    run_id      uuid not null,
    key         text not null,
    position    text not null,
    kind        text not null,
    status      text not null check (status in
        ('started', 'done', 'not_sent', 'held', 'skipped', 'invalid')),
    attempt     integer not null,
    approvals   text[] not null,     -- the gates that this call used up
    request     bytea,
    result      bytea,
    error       text,
    started_at  timestamptz not null default paraph.now(),
    updated_at  timestamptz not null default paraph.now(),
    primary key (run_id, key)
);

-- Documents, playbooks and weights: stored once, however many runs and steps point to them.
create table paraph.attachments (
    tenant  text not null,
    sha256  text not null,
    content bytea not null,
    primary key (tenant, sha256)
);

create table paraph.run_attachments (
    tenant text not null,
    run_id uuid not null references paraph.runs,
    sha256 text not null,
    primary key (run_id, sha256),
    foreign key (tenant, sha256) references paraph.attachments
);

create index run_attachments_by_content on paraph.run_attachments (tenant, sha256);

-- The chain holds only salted digests. Content and salt sit apart, so that they can be erased
-- and the chain still verifies.
create table paraph.events (
    tenant text not null,
    run_id uuid not null,
    seq    bigint not null,
    at     timestamptz not null,
    kind   text not null,
    digest bytea not null,           -- sha256(salt || body)
    hash   bytea not null,           -- sha256(previous hash || 'run seq microseconds kind digest')
    primary key (run_id, seq)
);

create table paraph.event_contents (
    tenant text not null,
    run_id uuid not null,
    seq    bigint not null,
    salt   bytea not null,
    body   bytea not null,
    primary key (run_id, seq)
);

-- Adds one link and returns its hash. The caller holds the run's row and moves its head.
create function paraph.link_event(
    _tenant text, _run uuid, _seq bigint, _previous bytea, _kind text, _body bytea
) returns bytea language plpgsql as $$
declare
    _at     timestamptz := paraph.now();
    _salt   bytea := uuid_send(gen_random_uuid());
    _digest bytea := sha256(_salt || _body);
    _hash   bytea := sha256(_previous || convert_to(concat_ws(' ',
        _run, _seq, (extract(epoch from _at) * 1000000)::bigint, _kind, encode(_digest, 'hex')
    ), 'UTF8'));
begin
    if _seq = 1 then
        insert into paraph.tenants values (_tenant) on conflict do nothing;
    end if;
    insert into paraph.events values (_tenant, _run, _seq, _at, _kind, _digest, _hash);
    insert into paraph.event_contents values (_tenant, _run, _seq, _salt, _body);
    return _hash;
end $$;

create function paraph.append_event(_run uuid, _kind text, _body bytea)
returns void language plpgsql as $$
declare
    _head record;
begin
    select tenant, last_event, last_hash into strict _head
    from paraph.runs where id = _run for no key update;
    update paraph.runs
    set last_event = _head.last_event + 1,
        last_hash = paraph.link_event(
            _head.tenant, _run, _head.last_event + 1, _head.last_hash, _kind, _body),
        updated_at = paraph.now()
    where id = _run;
end $$;

-- Everything that a driver writes while it runs a graph comes through here, so the fence is
-- checked in the same statement as the write, and the event shares its transaction. Takes the
-- commits of any number of runs, and returns whether it accepted each. Without _wait, it passes over
-- a run whose row is locked, and returns null for that run's commits.
create function paraph.commit_steps(_commits jsonb, _wait boolean)
returns boolean[] language plpgsql as $$
declare
    _commit   jsonb;
    _index    integer;
    _run      uuid;
    _tenant   text;
    _lease    record;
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
            select _tenant, _run, _commit ->> 'ns', blob ->> 0, blob ->> 1, 'json',
                   convert_to(blob ->> 2, 'UTF8')
            from jsonb_array_elements(_commit -> 'blobs') blob;
        end if;
        if _commit ? 'writes' then
            insert into paraph.checkpoint_writes
            select _tenant, _run, _commit ->> 'ns', _commit ->> 'parent', _commit ->> 'task',
                   idx - 1, write ->> 0, 'json', convert_to(write ->> 1, 'UTF8'),
                   _commit ->> 'position'
            from jsonb_array_elements(_commit -> 'writes') with ordinality as each (write, idx);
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

select paraph.isolate(
    'runs', 'checkpoints', 'checkpoint_blobs', 'checkpoint_writes', 'ledger', 'attachments',
    'run_attachments', 'events', 'event_contents');
