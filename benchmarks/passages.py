"""With no precedent, is a right passage among the three that the built-in reviewer offers?

python -m benchmarks.passages FOLDER

The folder holds the public documents that passages.json names. They are model-labelled: each label
is the length and CRC-32 of a passage's letters, which holds no text and outlasts a new layout.
"""

import json
import re
import sys
import zlib
from bisect import bisect_left
from collections import Counter
from pathlib import Path

from paraph.documents import read_file
from paraph.playbooks import load_playbook
from paraph.reviews.reviewers import BuiltinReviewer, shipped_weights
from paraph.reviews.reviewers.labelled import Label

LABELS = json.loads(Path(__file__).with_suffix(".json").read_text(encoding="utf-8"))
BARE = {"examples": (), "suggested_wording": "", "title": ""}


def spans_of(text: str, marks: set[str]) -> dict[str, list[tuple[int, int]]]:
    """Where each labelled passage stands. It may be repeated, as in an annex."""
    places = [letter.start() for letter in re.finditer("[A-Za-z]", text)]
    letters = "".join(text[place] for place in places).lower().encode()
    starts = [bisect_left(places, word.start()) for word in re.finditer("[A-Za-z]+", text)]
    spans = {}
    for mark in marks:
        length, checksum = int(mark.split(":")[0]), int(mark.split(":")[1], 16)
        found = [at for at in starts if zlib.crc32(letters[at : at + length]) == checksum]
        spans[mark] = [(places[at], places[at + length - 1] + 1) for at in found]
    return spans


def score(path: Path) -> tuple[Counter[str], list[str]]:
    """The counts for one document, and the duties that were missed."""
    entry = LABELS[path.name]
    document, playbook = read_file(path), load_playbook(entry["playbook"])
    if document.sha256 != entry["sha256"]:
        sys.exit(f"{path} is not the file that was labelled.")
    reviewer = BuiltinReviewer(shipped_weights(playbook))
    duties = {name: marks.split() for name, marks in entry["duties"].items()}
    spans = spans_of(document.text, {mark for marks in duties.values() for mark in marks})
    counts, missed = Counter(duties=len(duties)), []
    for requirement in (each for each in playbook.requirements if each.id in duties):
        evidence = [span for mark in duties[requirement.id] for span in spans[mark]]
        label = Label(reading="stated", evidence=evidence)
        right, bare = (
            [label.covers(q.start, q.end) for q in reviewer.assess(document, worded).evidence]
            for worded in (requirement, requirement.model_copy(update=BARE))
        )
        counts.update({"first": any(right[:1]), "top three": any(right), "bare": any(bare)})
        if not any(right):
            missed.append(requirement.id)
    return counts, missed


def row(name: str, counts: Counter[str]) -> str:
    shares = [counts[measure] / counts["duties"] for measure in ("first", "top three", "bare")]
    return f"{name:30}{counts['duties']:7}{shares[0]:7.2f}{shares[1]:11.2f}{shares[2]:17.2f}"


def main(folder: str) -> None:
    print(f"{'':30} Duties  First  Top three  Statement alone  Missed")
    totals: dict[str, Counter[str]] = {}
    for name, entry in LABELS.items():
        counts, missed = score(Path(folder) / name)
        totals.setdefault(entry["playbook"], Counter()).update(counts)
        print(f"{row(name, counts)}  {', '.join(missed)}")
    print("", *(row(playbook, counts) for playbook, counts in totals.items()), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
