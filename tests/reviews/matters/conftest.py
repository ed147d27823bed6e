from datetime import date, timedelta
from itertools import count

import pytest

from paraph.engine.children import start_child
from paraph.reviews.cases.types import CASE, Matter
from tests.reviews.cases import review

PEOPLE = {
    "root": ["admin"],
    "sam": ["submitter"],
    "rita": ["reviewer"],
    "Priya Nair": [],
    "gina": ["counsel"],
}


@pytest.fixture
def day(paraph_database):
    """`day(3)` is three days from the test's start, which is early in the day."""
    paraph_database.advance(hours=24 - paraph_database.now().utctimetuple().tm_hour)
    first = paraph_database.now().utctimetuple()
    return lambda days: date(*first[:3]) + timedelta(days=days)


@pytest.fixture
def matter(app, day):
    """Starts a case under the review `loan`, which sam submitted, and returns its thread id."""
    for name, roles in PEOPLE.items():
        app.accounts.add(name, roles, actor="root")
    review(app, thread_id="loan", actor="sam")
    numbers = count(1)

    def start(kind="condition", due=10, owner="priya nair", **more):
        more = {"title": "Get the certificate"} | more
        given = Matter(kind=kind, due=day(due), owner=owner, **more)
        options = {"thread_id": f"case-{next(numbers)}", "actor": None}
        return start_child(app._engine, app.tenant, "loan", CASE, given, **options).thread_id

    return start
