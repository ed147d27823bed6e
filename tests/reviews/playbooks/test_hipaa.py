import pytest

from paraph.playbooks import load_playbook
from paraph.reviews.findings import outcome_of
from paraph.reviews.playbooks.schema import why_not_applicable


def outcomes(playbook, name):
    [requirement] = [each for each in load_playbook(playbook).requirements if each.id == name]
    return [outcome_of(it, requirement.position) for it in ("stated", "contradicted", "absent")]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("within-privacy-rule", ["met", "breached", "met"]),
        ("unprotected-own-disclosure", ["breached", "met", "met"]),
        ("subcontractor-security", ["met", "breached", "missing"]),
    ],
)
def test_silence_fails_only_where_the_rule_demands_a_term(name, expected):
    assert outcomes("hipaa-baa", name) == expected


def test_a_policy_may_still_demand_the_sentence(tmp_path):
    (tmp_path / "ours.yaml").write_text(
        "name: ours\nversion: 1\nextends: hipaa-baa\n"
        "requirements:\n  - id: within-privacy-rule\n    position: required\n"
    )
    assert outcomes(tmp_path / "ours.yaml", "within-privacy-rule") == ["met", "breached", "missing"]


def test_paper_records_are_excused_from_the_security_rule_alone():
    requirements = load_playbook("hipaa-baa").requirements
    excused = {each.id for each in requirements if why_not_applicable(each, {"electronic": "no"})}
    assert excused == {"security-rule", "report-security-incidents", "subcontractor-security"}
