-- The register of signed contracts.

create table paraph.register_entries (
    tenant      text not null,
    run_id      uuid primary key references paraph.runs,   -- the run of paraph.agreement
    number      integer not null,   -- from 1 within the tenant, in the order of entry
    review      text not null,      -- the thread of the signed review
    next_notice date,
    term_ends   date,
    keys        text not null,      -- all that it can be found by, one to a line
    content     bytea not null,     -- JSON: the entry
    unique (tenant, number)
);

create index register_by_review on paraph.register_entries (tenant, review, number);
create index register_by_notice on paraph.register_entries (tenant, next_notice, number)
    where next_notice is not null;
create index register_by_end on paraph.register_entries (tenant, term_ends, number)
    where term_ends is not null;

-- For each key, which entries have it: bit N of block B stands for entry 2048 * B + N.
--
-- Under row-level security the planner will not use a GIN index, as its operators are not
-- leakproof. A row for each key and entry would do for one filter, but two common filters that
-- share few entries would read all the rows of both. Bitmaps intersect in a few rows.
create table paraph.register_index (
    tenant  text not null,
    key     text collate "C" not null,
    block   integer not null,
    members bit(2048) not null,
    primary key (tenant, key, block)
);

select paraph.isolate('register_entries', 'register_index');

-- A trigger keeps the index, so that whatever deletes an entry, as erasure does, takes its words.
create function paraph.index_register() returns trigger language plpgsql as $$
declare
    _gone record;
    _left bit(2048);
begin
    if tg_op <> 'INSERT' then
        for _gone in
            select tenant, key, number / 2048 as block,
                   bit_or(set_bit(0::bit(2048), number % 2048, 1)) as members
            from former, unnest(string_to_array(keys, E'\n')) as key
            group by 1, 2, 3 order by 1, 2, 3
        loop
            update paraph.register_index set members = members & ~_gone.members
            where tenant = _gone.tenant and key = _gone.key and block = _gone.block
            returning members into _left;
            if _left = 0::bit(2048) then
                delete from paraph.register_index
                where tenant = _gone.tenant and key = _gone.key and block = _gone.block;
            end if;
        end loop;
    end if;
    if tg_op <> 'DELETE' then
        insert into paraph.register_index as known
        select tenant, key, number / 2048, bit_or(set_bit(0::bit(2048), number % 2048, 1))
        from written, unnest(string_to_array(keys, E'\n')) as key
        group by 1, 2, 3 order by 1, 2, 3
        on conflict (tenant, key, block) do update set members = known.members | excluded.members;
    end if;
    return null;
end $$;

create trigger entered after insert on paraph.register_entries
    referencing new table as written
    for each statement execute function paraph.index_register();
create trigger changed after update on paraph.register_entries
    referencing old table as former new table as written
    for each statement execute function paraph.index_register();
create trigger removed after delete on paraph.register_entries
    referencing old table as former
    for each statement execute function paraph.index_register();
