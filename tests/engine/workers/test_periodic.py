from paraph.engine.workers.periodic import PeriodicJob, doing
from paraph.runs.queries import tenant_log
from tests.support.graphs import filing, start
from tests.support.processes import wait_until


def test_a_chore_outlives_errors_of_the_database_and_its_own(open_app, monkeypatch):
    app, visits = open_app(filing()), []
    start(app)
    listings = [tenant_log.tenants, lambda tx: tx.rows("select 1 / 0")]
    monkeypatch.setattr(
        tenant_log, "tenants", lambda tx: (listings.pop() if listings[1:] else listings[0])(tx)
    )

    def chore(tenant):
        visits.append(tenant)
        raise ValueError

    with doing([PeriodicJob("Counting", 0.01, chore)], app._engine.database):
        wait_until(lambda: len(visits) > 1)
    assert set(visits) == {"default"}
