import pytest

from paraph.testing import crash_at
from tests.agents.kit import start


@pytest.fixture
def after_crash(paraph_database):
    def crash(app, point, **options):
        with crash_at(point, **options):
            start(app)
        paraph_database.advance(minutes=10)
        return app.resume("t")

    return crash
