"""Is the built-in critic worth having, and is redrafting?

    python -m benchmarks.critic ../shared/data/nda/train.jsonl.gz

Every document is reviewed by weights that were fitted without it or any copy of its template.
"""

import argparse
import asyncio
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from paraph.documents import from_text
from paraph.playbooks import load_playbook
from paraph.reviews.reviewers import BuiltinReviewer
from paraph.reviews.reviewers.critic import doubts
from paraph.reviews.reviewers.evaluation import summarise, try_reviewer
from paraph.reviews.reviewers.fitting import Corpus, fit
from paraph.reviews.reviewers.labelled import read_labelled

_MODAL = re.compile(r"\b(shall|will|may|must)\b(\s+not\b)?")


@dataclass(frozen=True)
class Case:
    right: bool
    confidence: float
    checks: frozenset[str]
    right_after_redraft: bool


def held_out(examples, playbook):
    """Each document, with a reviewer that has not seen it."""
    folds = Corpus(examples).folds
    for fold in sorted(set(folds)):
        others = [example for example, its in zip(examples, folds, strict=True) if its != fold]
        reviewer = BuiltinReviewer(fit(others, playbook))
        yield from ((e, reviewer) for e, its in zip(examples, folds, strict=True) if its == fold)


def judged(pairs, playbook):
    for example, reviewer in pairs:
        for requirement in playbook.requirements:
            if requirement.id in example.labels and reviewer.weights.precedent_for(requirement):
                draft = reviewer.assess(example.document, requirement)
                yield reviewer, example.document, requirement, example.labels[requirement.id], draft


def case(reviewer, document, requirement, label, draft):
    raised = doubts(document, reviewer.weights.precedent_for(requirement), draft)
    objections = reviewer.challenge(document, requirement, draft)
    redraft = reviewer.assess(document, requirement, objections) if objections else draft
    return Case(
        right=draft.reading == label.reading,
        confidence=draft.confidence,
        checks=frozenset(doubt.check for doubt in raised),
        right_after_redraft=redraft.reading == label.reading,
    )


def report_disputes(cases):
    least_sure = sorted(cases, key=lambda case: case.confidence)
    print(f"{len(cases)} findings, {sum(not case.right for case in cases)} of them wrong")
    print(
        f"{'check':<12}{'disputes':>10}{'errors':>8}{'by confidence':>15}{'fixed':>7}{'broken':>8}"
    )
    for check in [*sorted(set().union(*(case.checks for case in cases))), "any"]:
        disputed = [c for c in cases if check in c.checks or (check == "any" and c.checks)]
        caught = sum(not case.right for case in disputed)
        by_confidence = sum(not case.right for case in least_sure[: len(disputed)])
        fixed = sum(case.right_after_redraft and not case.right for case in disputed)
        broken = sum(case.right and not case.right_after_redraft for case in disputed)
        print(f"{check:<12}{len(disputed):>10}{caught:>8}{by_confidence:>15}{fixed:>7}{broken:>8}")
    for name, disputed in (("disputed", True), ("undisputed", False)):
        sure = [c for c in cases if c.confidence >= 0.8 and bool(c.checks) == disputed]
        wrong = sum(not case.right for case in sure)
        print(f"confidence 0.8 or more, {name}: {wrong} of {len(sure)} wrong")


def report_tampering(findings, threshold):
    """Put a "not" into, or take it out of, the one clause that rightly states a required term."""
    counts = Counter()
    for reviewer, document, requirement, label, draft in findings:
        if requirement.position != "required" or len(label.evidence) != 1:
            continue
        start, end = label.evidence[0]
        modals = list(_MODAL.finditer(document.text, start, end))
        if not draft.reading == label.reading == "stated" or len(modals) != 1:
            continue
        [modal] = modals
        opposite = modal[1] if modal[2] else f"{modal[1]} not"
        text = document.text[: modal.start()] + opposite + document.text[modal.end() :]
        tampered = from_text(text, document.name)
        again = reviewer.assess(tampered, requirement)
        counts["reversed clauses"] += 1
        if again.reading == "stated":
            counts["still read as stated"] += 1
            counts["of those, disputed"] += bool(reviewer.challenge(tampered, requirement, again))
            counts["of those, low in confidence"] += again.confidence <= threshold
    for name, count in counts.items():
        print(f"{name}: {count}")


def report(pairs, playbook):
    tried = (asyncio.run(try_reviewer(reviewer, playbook, example)) for example, reviewer in pairs)
    trials = [trial for trials in tried for trial in trials]
    evaluation = summarise(trials, {})
    print(evaluation.reviewer, *evaluation.by_confidence, sep="\n", end="\n\n")
    findings = list(judged(pairs, playbook))
    cases = [case(*finding) for finding in findings]
    report_disputes(cases)
    print()
    disputes = sum(bool(case.checks) for case in cases)
    report_tampering(findings, sorted(case.confidence for case in cases)[max(0, disputes - 1)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--playbook", default="nda")
    arguments = parser.parse_args()
    playbook = load_playbook(arguments.playbook)
    report(list(held_out(read_labelled(arguments.data, playbook), playbook)), playbook)


if __name__ == "__main__":
    main()
