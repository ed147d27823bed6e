"""How often the parties are read, and how many right passes their context puts in doubt.

python -m benchmarks.context DATA

DATA holds nda/ and commercial/, each with train.jsonl.gz. The labels stand in for a reviewer.
"""

import sys
import time
from collections import Counter
from pathlib import Path

from paraph.playbooks import Playbook, load_playbook
from paraph.reviews.contract.parties import UNNAMED, parties_of
from paraph.reviews.findings import Assessment, outcome_of
from paraph.reviews.reviewers.labelled import Labelled, read_labelled
from paraph.reviews.workflow.context import in_context


def counted(example: Labelled, playbook: Playbook) -> Counter[str]:
    document = example.document
    parties = parties_of(document)
    counts = Counter(
        {"documents": 1, "parties read": int(bool(parties and UNNAMED not in parties))}
    )
    for requirement in playbook.requirements:
        if (label := example.labels.get(requirement.id)) is None:
            continue
        quotes = tuple(document.excerpt(start, end) for start, end in label.evidence)
        labelled = Assessment(reading=label.reading, confidence=1, rationale="", evidence=quotes)
        read = in_context([document], 0, requirement, labelled, None)
        counts["findings with quotes"] += bool(quotes)
        counts["findings with parties"] += bool(read.parties)
        if outcome_of(label.reading, requirement.position) == "met":
            counts["passes"] += 1
            counts["passes doubted or failed"] += bool(read.doubts) or read.reading != label.reading
    return counts


def main(data: str) -> None:
    for kind in ("nda", "commercial"):
        playbook = load_playbook(kind)
        examples = read_labelled(Path(data, kind, "train.jsonl.gz"), playbook)
        began = time.process_time()
        counts = sum((counted(example, playbook) for example in examples), Counter[str]())
        seconds = (time.process_time() - began) / len(examples)
        print(f"{kind}: {dict(counts)}, {seconds:.3f} CPU seconds a document")


if __name__ == "__main__":
    main(*sys.argv[1:])
