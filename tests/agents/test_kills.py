import random

import pytest

from tests.support import tool_crashes


@pytest.mark.slow
@pytest.mark.parametrize("place", tool_crashes.PLACES)
@pytest.mark.parametrize("kind", tool_crashes.KINDS)
def test_no_kill_replay_or_what_if_repeats_a_tool_or_a_model_call(database_url, place, kind):
    cases = tool_crashes.cases(place, kind)
    in_doubt = [case for case in cases if case[2:] == ("effect.after_call", 1)]
    for case in [*in_doubt, *random.Random(place + kind).sample(cases, 2)]:
        killed, *faults = tool_crashes.survive(case, database_url)
        assert not any(faults), (case, faults)
        # Parallel branches can share a commit, so a late one of those may not come.
        assert killed or case.point.startswith("commit."), case
