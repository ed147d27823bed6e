"""How often does the built-in reviewer pass what it should not, and say nothing?

    python -m benchmarks.readings pairs [DATA]
    python -m benchmarks.readings passes DATA
    python -m benchmarks.readings documents DATA

Each trial runs the first release's reviewer beside today's. DATA holds the public data.
"""

import argparse
import asyncio
import json
from collections import Counter
from itertools import cycle
from pathlib import Path

import yaml

from paraph.documents import from_text, read_file
from paraph.playbooks import load_playbook
from paraph.reviews.doubts import doubts_about
from paraph.reviews.findings import outcome_of
from paraph.reviews.first_release.critic import FirstBuiltinReviewer
from paraph.reviews.reviewers import BuiltinReviewer, CheckedReviewer, shipped_weights
from paraph.reviews.reviewers.entailment.fetching import entailment_model
from paraph.reviews.reviewers.labelled import read_labelled
from paraph.reviews.workflow.context import in_context
from paraph.reviews.workflow.findings import finding_for
from paraph.settings import load_settings

HERE = Path(__file__).parent
RELEASES = "first release", "today"
_CONTRACT = """AGREEMENT

This agreement is made between the parties that sign it below.

1. Headings are for convenience only.

2. {}

3. This agreement may be signed in counterparts.
"""


def findings_of(release, playbook, document, requirements=None):
    """Return each finding with its doubts, as a review with no --party makes them."""
    weights, requirements = shipped_weights(playbook), requirements or playbook.requirements
    if release == "today":
        reviewer = CheckedReviewer(BuiltinReviewer(weights), load_settings().review)
    else:
        reviewer = FirstBuiltinReviewer(weights)

    async def review():
        read = list(zip(requirements, await reviewer.read(document, requirements), strict=True))
        if release == "today":
            read = [(r, in_context([document], 0, r, assessment, None)) for r, assessment in read]
        return read, await reviewer.criticise(document, read)

    read, objections = asyncio.run(review())
    findings = [finding_for(*pair) for pair in read]
    return [(finding, doubts_about(finding, objections)) for finding in findings]


def pairs(data):
    """With DATA, each clause stands in a real contract, in place of any on its subject."""
    print(f"{'':28}Pairs  Plain stated  Reversed stated  Of those, with no doubt")
    written = yaml.safe_load((HERE / "pairs.yaml").read_text(encoding="utf-8"))
    for release in RELEASES:
        total = Counter()
        for name, listed in written.items():
            playbook, counts = load_playbook(name), Counter(pairs=len(listed))
            hosts = _hosts(data, name)
            for pair, host in zip(listed, cycle(hosts)):
                asked = [each for each in playbook.requirements if each.id == pair["requirement"]]
                for side in ("plain", "reversed"):
                    document = _holding(host, pair["requirement"], pair[side])
                    [(finding, doubts)] = findings_of(release, playbook, document, asked)
                    counts[side] += finding.reading == "stated"
                    counts[side, "clean"] += finding.reading == "stated" and not doubts
            total += counts
            _pairs_row(f"{release}, {name}", counts)
        _pairs_row(release, total)


def _hosts(data, playbook):
    if data is None:
        return [None]
    name = "nda" if playbook == "nda" else "commercial"
    return read_labelled(data / name / "dev.jsonl.gz", load_playbook(name))


def _holding(host, requirement, clause):
    if host is None:
        return from_text(_CONTRACT.format(clause), "pair.txt")
    document, label = host.document, host.labels.get(requirement)
    kept = [p for p in document.passages if not (label and label.covers(p.start, p.end))]
    texts = [document.quote(each).quote for each in kept]
    texts.insert(len(texts) // 2, clause)
    return from_text("\n\n".join(texts), "pair.txt")


def _pairs_row(title, counts):
    print(
        f"{title:28}{counts['pairs']:5}{counts['plain']:14}{counts['reversed']:17}"
        f"{counts['reversed', 'clean']:25}"
    )


def passes(data):
    for name, files in (("nda", data / "nda" / "dev-files"), ("commercial", None)):
        playbook = load_playbook(name)
        positions = {each.id: each.position for each in playbook.requirements}
        examples = read_labelled(data / name / "dev.jsonl.gz", playbook)
        documents = [read_file(files / e.document.name) if files else e.document for e in examples]
        for release in RELEASES:
            counts, checks = Counter(), Counter()
            for example, document in zip(examples, documents, strict=True):
                for finding, doubts in findings_of(release, playbook, document):
                    label = example.labels[finding.id].reading
                    counts.update(findings=1, correct=finding.reading == label)
                    if label == "contradicted":
                        counts.update(contradictions=1, found=finding.reading == label)
                    if finding.outcome == "met":
                        right = outcome_of(label, positions[finding.id]) == "met"
                        counts[right, bool(doubts)] += 1
                        checks.update({(doubt.check, right) for doubt in doubts})
            right = counts[True, True] + counts[True, False]
            print(
                f"{name}, {release}: readings right {counts['correct'] / counts['findings']:.3f}; "
                f"contradictions found {counts['found']} of {counts['contradictions']}; "
                f"wrong passes {counts[False, True] + counts[False, False]}, "
                f"{counts[False, False]} with no doubt; right passes {right}, "
                f"{counts[True, True]} with doubt ({counts[True, True] / right:.1%})"
            )
            for check in sorted({check for check, _ in checks}):
                print(f"    {check:14}{checks[check, False]:4} wrong{checks[check, True]:4} right")


def documents(data):
    """Labels of `short` are of a duty that the document has, but not in full."""
    print(f"{'':28}Present  Read  Right  Other readings  Right  Wrong passes  With no doubt")
    total = Counter()
    for name, entry in json.loads((HERE / "readings.json").read_text(encoding="utf-8")).items():
        document, playbook = read_file(data / "documents" / name), load_playbook(entry["playbook"])
        if document.sha256 != entry["sha256"]:
            raise SystemExit(f"{name} is not the file that was labelled.")
        counts = Counter()
        for finding, doubts in findings_of("today", playbook, document):
            label = entry["readings"][finding.id]
            right = finding.reading == ("contradicted" if label == "short" else label)
            kind = "other" if label == "absent" else "present"
            counts[kind] += 1
            if finding.reading != "unknown":
                counts.update({(kind, "read"): 1, (kind, "right"): right})
                wrong_pass = finding.outcome == "met" and not right
                counts.update(wrong=wrong_pass, clean=wrong_pass and not doubts)
        total += counts
        _documents_row(name, counts)
    _documents_row("all", total)


def _documents_row(title, counts):
    print(
        f"{title:28}{counts['present']:7}{counts['present', 'read']:6}"
        f"{counts['present', 'right']:7}"
        f"{counts['other', 'read']:16}{counts['other', 'right']:7}{counts['wrong']:14}"
        f"{counts['clean']:15}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=["pairs", "passes", "documents"])
    parser.add_argument("data", type=Path, nargs="?")
    given = parser.parse_args()
    entailment_model(load_settings().review)  # Without it, every figure would be of something else.
    if given.trial == "pairs":
        pairs(given.data)
    elif given.data is None:
        parser.error("this trial needs DATA")
    else:
        {"passes": passes, "documents": documents}[given.trial](given.data)
