from functools import partial

import pytest

from tests.support import traces


@pytest.fixture
def find(sql, home):
    """`find(*markers)` gives the tables and files that hold any."""
    return partial(traces.traces, sql, home)
