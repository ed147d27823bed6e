-- The edition of the engine's rules that a run began under. It keeps them, so that it still
-- replays. `RunRow.edition` says how the editions differ.
alter table paraph.runs add column edition smallint not null default 1;
