"""Each line of the tables in clauses/ is a clause, after its model-labelled result.

A result is an outcome, or `open` for not assessed, or `doubt` for a pass with a doubt. `met` is a
pass with none. `unsafe` may be open or in doubt, so long as it is no clean pass.
"""

from pathlib import Path

import pytest

from paraph.documents import from_text
from paraph.playbooks import load_playbook
from paraph.reviews.findings import outcome_of
from paraph.reviews.playbooks.checks import check_requirement

CLAUSES = Path(__file__).parent / "clauses"
REQUIREMENTS = {each.id: each for each in load_playbook(str(CLAUSES / "policy.yaml")).requirements}
PREAMBLE = "This Agreement is between Oak Ltd (the Supplier) and Elm Inc (the Customer).\n\n"


def result_of(name, clause):
    requirement = REQUIREMENTS[name]
    document = from_text(PREAMBLE + clause.replace("\\n", "\n"), "a.txt")
    found = check_requirement(document, requirement)
    assert found.exact
    assert found.confidence == (found.reading != "unknown")
    assert all(document.text[each.start : each.end] == each.quote for each in found.evidence)
    outcome = outcome_of(found.reading, requirement.position)
    if outcome == "met" and found.doubts:
        return "doubt", found.doubts[-1].reason
    return outcome.replace("not_assessed", "open"), found.rationale


@pytest.mark.parametrize(
    ("name", "right", "clause"),
    [
        (name, *line.split(": ", 1))
        for name in REQUIREMENTS
        for line in (CLAUSES / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    ],
)
def test_a_clause_gets_the_right_result(name, right, clause):
    result, rationale = result_of(name, clause)
    assert result in (("open", "doubt") if right == "unsafe" else (right,)), rationale
