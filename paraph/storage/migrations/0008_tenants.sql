-- Every query names its tenant. Row-level security is the second wall, for the one that forgets.

-- Forced, so that it binds the tables' owner too. A later migration that changes rows must visit
-- each of paraph.tenants, as paraph.recover_jobs does.
create function paraph.isolate(_table regclass) returns void language plpgsql as $$
begin
    execute format('alter table %s enable row level security, force row level security', _table);
    execute format(
        'create policy own_tenant on %s using (tenant = current_setting(%L, true))',
        _table, 'paraph.tenant');
end $$;

select paraph.isolate(oid) from pg_class
where relnamespace = 'paraph'::regnamespace and relkind = 'r'
  and relname not in ('migrations', 'tenants');
