"""How well scans are read, and whether time and memory grow as they should with their length.

    python -m benchmarks.scans accuracy DATA [--documents 10]
    python -m benchmarks.scans growth [--pages 100]

DATA holds ContractNLI as nda/dev.jsonl.gz and nda/dev-files.
"""

import argparse
import asyncio
import re
import tempfile
import textwrap
import time
from collections import Counter
from difflib import SequenceMatcher
from itertools import cycle
from pathlib import Path

from benchmarks.reading import contract, cost
from paraph.documents import read_bytes
from paraph.playbooks import load_playbook
from paraph.reviews.contract.in_force import in_force
from paraph.reviews.doubts import is_doubtful_pass
from paraph.reviews.reviewers import BuiltinReviewer, CheckedReviewer, shipped_weights
from paraph.reviews.reviewers.labelled import read_labelled
from paraph.reviews.workflow.findings import finding_for
from paraph.reviews.workflow.seen import as_seen
from paraph.settings import load_settings
from tests.reviews.documents.samples import lines, pdf
from tests.reviews.documents.scanning import printed, scan_pdf, scanned

ANGLES = 0, 1.5, -2.5, 90, 0.7, 180, -1, 270, 4, 0
"""The degrees by which each document in turn lies on the scanner."""


def words_of(document):
    return re.findall(r"[^\W_]+", document.text.lower())


def judged(playbook, example, document):
    """Count the readings that are right, the passes, and the passes in doubt."""
    review = load_settings().review
    builtin = BuiltinReviewer(shipped_weights(playbook))
    reviewer = CheckedReviewer(builtin, None if review.entailment == "none" else review)
    asked = [each for each in playbook.requirements if each.id in example.labels]
    terms = in_force(document)
    first = asyncio.run(reviewer.read(terms, asked))
    read = [(r, as_seen([document], 0, r, each)) for r, each in zip(asked, first, strict=True)]
    objections = asyncio.run(reviewer.criticise(terms, read))
    findings = [finding_for(*pair) for pair in read]
    return Counter(
        readings=len(read),
        right=sum(each.reading == example.labels[r.id].reading for r, each in read),
        passes=sum(each.outcome == "met" for each in findings),
        doubted=sum(is_doubtful_pass(each, objections) for each in findings),
    )


def accuracy(data, count):
    """The first PDFs of the development set, each against the text that its own file gives."""
    playbook = load_playbook("nda")
    examples = read_labelled(data / "nda/dev.jsonl.gz", playbook)
    chosen = [each for each in examples if each.document.name.endswith(".pdf")][:count]
    words, totals = Counter(), {"originals": Counter(), "scans": Counter()}
    for example, degrees in zip(chosen, cycle(ANGLES)):
        name = example.document.name
        file = (data / "nda/dev-files" / name).read_bytes()
        original = read_bytes(file, name)
        copy = scan_pdf(scanned(page, degrees, seed) for seed, page in enumerate(printed(file)))
        scan = read_bytes(copy, name)
        wanted, got = words_of(original), words_of(scan)
        blocks = SequenceMatcher(None, wanted, got, autojunk=False).get_matching_blocks()
        found, in_order = (Counter(wanted) & Counter(got)).total(), sum(b.size for b in blocks)
        words.update(wanted=len(wanted), found=found, in_order=in_order)
        totals["originals"] += judged(playbook, example, original)
        totals["scans"] += judged(playbook, example, scan)
        unread = f"  unread: {scan.unread_pages}" * bool(scan.unread_pages)
        print(f"{name[:40]:40} {degrees:5}°  {found / len(wanted):.1%} of the words{unread}")
    print(
        f"Words: {words['found'] / words['wanted']:.1%} of {words['wanted']:,}, and "
        f"{words['in_order'] / words['wanted']:.1%} in their order. The target is 95%."
    )
    for kind, total in totals.items():
        print(
            f"{kind:10} readings right: {total['right'] / total['readings']:.3f} of "
            f"{total['readings']}   passes in doubt: {total['doubted']} of {total['passes']}"
        )


def long_scan(pages):
    wrapped = (
        [x for clause in page for x in textwrap.wrap(clause, 90)] for page in contract(pages)
    )
    typed = pdf(*(lines(*page, y=720) for page in wrapped))
    return scan_pdf(scanned(page, 1, seed) for seed, page in enumerate(printed(typed)))


def growth(pages):
    """Against a tenth of the pages. The peak is of the larger of the parser and Tesseract."""
    read_bytes(long_scan(1), "first.pdf")  # Any installation is over before the clock starts.
    measured = []
    with tempfile.TemporaryDirectory() as folder:
        for count in (max(pages // 10, 1), pages):
            data = long_scan(count)
            start = time.perf_counter()
            cpu, peak = cost(Path(folder, "scan.pdf"), data)
            measured.append((seconds := time.perf_counter() - start, cpu, peak))
            print(
                f"{count:4} pages, {len(data) / 2**20:.0f} MB: {seconds:.1f} s, "
                f"{cpu:.1f} CPU s, peak {peak:.0f} MB"
            )
    ratios = (large / small for small, large in zip(*measured, strict=True))
    print("Growth: time {:.1f}x, CPU {:.1f}x, memory {:.2f}x".format(*ratios))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    trials = parser.add_subparsers(dest="trial", required=True)
    first = trials.add_parser("accuracy")
    first.add_argument("data", type=Path)
    first.add_argument("--documents", type=int, default=10)
    trials.add_parser("growth").add_argument("--pages", type=int, default=100)
    given = parser.parse_args()
    if given.trial == "accuracy":
        accuracy(given.data, given.documents)
    else:
        growth(given.pages)


if __name__ == "__main__":
    main()
