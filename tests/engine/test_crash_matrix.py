import random

import pytest

from tests.support import crashes


@pytest.mark.parametrize("shape", crashes.SHAPES)
@pytest.mark.parametrize("kind", crashes.KINDS)
def test_a_kill_at_a_named_point_loses_nothing_and_repeats_nothing(database_url, shape, kind):
    crashes.prepare(database_url)
    cases = crashes.cases(shape, kind)
    in_doubt = crashes.Case(shape, kind, "effect.after_call", 1)
    for case in [in_doubt, *random.Random(shape + kind).sample(cases, 2)]:
        outcome = crashes.survive(case, database_url)
        assert not (outcome.lost or outcome.repeated), case
        # Parallel branches can share a commit, so a late one of those may not come.
        assert outcome.killed or case.point.startswith("commit."), case
