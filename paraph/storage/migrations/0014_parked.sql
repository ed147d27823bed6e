-- The gates for which a branch of a run waits, with nothing else left to do. `depth` is the number
-- of hops of the gate's position that name the outermost such branch. The rows only save work:
-- without them an executor enters every branch.
create table paraph.gate_marks (
    gate_id text primary key references paraph.gates on delete cascade,
    tenant  text not null,
    run_id  uuid not null references paraph.runs,
    depth   integer not null check (depth > 0)
);

create index gate_marks_of_run on paraph.gate_marks (run_id);

select paraph.isolate('gate_marks');
