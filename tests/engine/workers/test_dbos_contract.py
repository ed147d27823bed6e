"""The parts of DBOS that Paraph uses and that DBOS does not promise to keep.

If one of these fails after an upgrade, mend the module that its comment names.
"""

from contextlib import closing

from dbos._migration import get_dbos_migrations

from paraph.engine.workers.jobs import Queues
from paraph.storage import job_schema
from tests.support.graphs import filing


def test_its_migrations_are_those_that_released_databases_have():  # storage/job_schema.py
    """A database in use gets a further one only if a migration of ours makes the schema anew."""
    steps = get_dbos_migrations(job_schema.SCHEMA, use_listen_notify=False)
    assert len(steps) == 142
    assert "PRIMARY KEY" in steps[job_schema._REPAIR_OF_OLD_SCHEMAS - 1]


def test_a_job_is_queued_in_sql_and_claimed_once_without_an_executor(open_app, sql):
    # storage/jobs.py, storage/migrations/0002_jobs.sql
    app = open_app(filing())
    for priority in (0, 1):
        app.submit("flow", {"report": "Q3"}, thread_id=str(priority), priority=priority)
    later, urgent = (run for (run,) in sql("select id from paraph.runs order by priority"))
    jobs = "select queue_name, status from paraph_dbos.workflow_status order by priority"
    ((name, status), _) = sql(jobs)
    assert status == "ENQUEUED"
    with closing(Queues(app._engine.database, [name], "worker")) as queues:
        assert [job.run_id for job in queues.claim(1)] == [urgent]
        assert sql(jobs) == [(name, "PENDING"), (name, "ENQUEUED")]
        assert [job.run_id for job in queues.claim(1)] == [later]
        assert queues.claim(1) == []
