"""The playbooks' own code on real documents: refusals, the exact checks, and the cost.

python -m benchmarks.playbooks DATA

DATA holds nda/ and commercial/, each with train.jsonl.gz and dev.jsonl.gz, and nda/dev-files/.
"""

import resource
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import mean

import psutil

from benchmarks.readings import findings_of
from paraph.documents import read_file
from paraph.playbooks import Check, load_playbook
from paraph.reviews.playbooks.checks import check_exactly
from paraph.reviews.playbooks.kinds import why_doubtful, why_unsuited
from paraph.reviews.reviewers.entailment.fetching import entailment_model
from paraph.reviews.reviewers.labelled import Labelled, read_labelled
from paraph.settings import load_settings


def cpu_seconds() -> float:
    """With those of the processes that parse files."""
    own = psutil.Process()
    return sum(sum(each.cpu_times()[:4]) for each in (own, *own.children()))


def cost(files: list[Path]) -> None:
    nda = load_playbook("nda")
    reading, reviewing, refused, began = [], [], 0, cpu_seconds()
    entailment_model(load_settings().review)
    print(f"Loading the entailment model takes {cpu_seconds() - began:.2f} CPU seconds.")
    for file in files:
        began = cpu_seconds()
        document = read_file(file)
        reading.append(cpu_seconds() - began)
        refused += bool(why_unsuited(document, nda))
        findings_of("today", nda, document)
        reviewing.append(cpu_seconds() - began)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{len(files)} NDA files, {refused} refused. CPU seconds each: mean {mean(reviewing):.2f} "
        f"({sum(reviewing) / sum(reading):.1f}x reading alone), most {max(reviewing):.2f}. "
        f"Peak memory: {peak:.0f} MB."
    )


def refusals(kind: str, examples: list[Labelled]) -> None:
    for playbook in map(load_playbook, dict.fromkeys([kind, "nda", "gdpr-dpa"])):
        refused, warned = (
            sum(bool(why(each.document, playbook)) for each in examples)
            for why in (why_unsuited, why_doubtful)
        )
        print(f"{len(examples)} {kind}, by {playbook.name}: {refused} refused, {warned} warned of")


CHECKS = {
    "governing-law": Check(governing_law=("New York",)),
    "liability-cap": Check(about=("liabilit*", "paid | payable | fees"), at_least="12 months"),
    "insurance": Check(about=("insurance",), at_least="USD 2,000,000"),
    "renewal": Check(about=("renew*", "notice | notif*"), at_most="30 days"),
}
"""A check for each of these labels. The labels mark the clause, and not its figure or place."""


def exact_checks(examples: list[Labelled]) -> None:
    """Count how often a check decides, and whether it does so on the labelled clause."""
    began = time.process_time()
    for name, check in CHECKS.items():
        counts: Counter[tuple[str, str]] = Counter()
        for example in examples:
            label = example.labels[name]
            assessment = check_exactly(example.document, check)
            result: str = assessment.reading
            if result in ("stated", "contradicted"):
                right = any(label.covers(quote.start, quote.end) for quote in assessment.evidence)
                result = f"decided on {'the labelled' if right else 'another'} clause"
            counts[label.reading, result] += 1
        for (labelled, result), count in sorted(counts.items()):
            print(f"{name} labelled {labelled}, {result}: {count}")
    each = (time.process_time() - began) / len(examples)
    print(f"CPU seconds for the {len(CHECKS)} checks of one agreement: mean {each:.2f}")


def main(data: str) -> None:
    cost(sorted(Path(data, "nda/dev-files").iterdir()))  # First, while the peak is its own.
    for kind in ("nda", "commercial"):
        train, dev = (
            read_labelled(Path(data, kind, f"{part}.jsonl.gz"), load_playbook(kind))
            for part in ("train", "dev")
        )
        refusals(kind, train + dev)
    exact_checks(dev)


if __name__ == "__main__":
    main(*sys.argv[1:])
