import pytest

from tests.schedules.cases import SWEEP, utc


@pytest.fixture
def go_to(paraph_database):
    """`go_to("01-02 02:31")` puts the database's clock forward to that time, in UTC."""

    def go(text):
        paraph_database.advance(seconds=(utc(text) - paraph_database.now()).total_seconds())

    go("01-01 12:00")
    return go


@pytest.fixture
def app(open_app, go_to):
    return open_app(SWEEP)
