-- Set while a branch of the run waits for nothing but this gate and others that have it set. It is
-- the number of hops of the gate's position that name the outermost such branch.
alter table paraph.gates add column parks integer;
