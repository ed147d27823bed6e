"""What the first release sent of a signed review. A receiver may get the same request again."""

from typing import Any, get_args

from paraph.reviews.findings import Finding, Outcome, Severity
from paraph.reviews.state import Review


def ranked(review: Review) -> list[Finding]:
    """Return the findings in that release's order, which took no account of doubt."""

    def rank(finding: Finding) -> tuple[int, int, float, str]:
        outcome = "breached" if finding.outcome == "missing" else finding.outcome
        return (
            get_args(Outcome).index(outcome),
            get_args(Severity).index(finding.severity),
            finding.confidence,
            finding.requirement,
        )

    return sorted(review.findings.value or (), key=rank)


def findings_json(review: Review) -> list[dict[str, Any]]:
    return [
        finding.model_dump(mode="json")
        | {
            "conflict": finding.conflict,
            "caveats": review.caveats_to(finding),
            "progress": review.progress_of(finding),
            "objections": [objection.message for objection in review.objections_to(finding)],
            "precedent": [
                each.model_dump(mode="json", exclude={"document", "quote"})
                for each in review.precedent_for(finding)
            ],
        }
        for finding in ranked(review)
    ]
