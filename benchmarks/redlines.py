"""Whether tracked changes in real contracts can be accepted and rejected, and how many are refused.

Run from the repository's root: python -m benchmarks.redlines FOLDER... [--rounds 10]
Each round writes seeded changes into each DOCX there, and then more, as another author, into that
result. LibreOffice opens the last files of each contract, if it is installed.
"""

import argparse
import random
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

from paraph.reviews.documents.passages import ONLY_MARKERS
from paraph.reviews.documents.types import Document
from paraph.reviews.redlines.writing import CannotPlace, CannotTrack, TextChange
from paraph.reviews.redlines.writing.types import checked_changes
from paraph.reviews.redlines.writing.writer import write
from tests.reviews.documents.samples import read
from tests.reviews.redlines.writing.reviewing import comments, in_full, parts, resolved, stories

AT = datetime(2030, 1, 2, tzinfo=UTC)
CHANGES = 12
WORDS = ["promptly", "not", "Customer’s", "thirty (30) days", "R&D <costs>", "in writing,", "each"]
CLAUSE = "The Supplier shall notify the Customer of any breach within 48 hours."
KINDS = ["reword"] * 4 + ["replace", "delete", "add", "comment", "words", "several", "split"]


def seeded_changes(document: Document, chance: random.Random) -> list[TextChange]:
    text, passages = document.text, document.passages
    changes, reached = [], 0
    for at in sorted(chance.sample(range(len(passages)), min(CHANGES, len(passages) // 2 + 1))):
        start, end, kind = passages[at].start, passages[at].end, chance.choice(KINDS)
        if start < reached:
            continue
        if kind == "several":
            end = passages[min(at + chance.randint(1, 3), len(passages) - 1)].end
            kind = chance.choice(["reword", "replace", "delete"])
        elif kind == "words":
            spaces = [n for n in range(start, end) if text[n] == " " and text[n + 1] != "|"]
            if len(spaces) > 3:
                before, end = sorted(chance.sample(spaces[1:], 2))
                start = before + 1
            kind = chance.choice(["reword", "delete"])
        wording = {
            "reword": reworded(text[start:end], chance),
            "replace": CLAUSE,
            "delete": "",
            "add": CLAUSE,
            "comment": None,
            "split": f"{text[start:end]}\n\n{CLAUSE}",
        }[kind]
        comment = f"Note {at}." if kind == "comment" or chance.random() < 0.5 else ""
        reached = end
        if kind == "add":
            reached = f"{text}\n\n".index("\n\n", start)
            start = end = end - 1
        changes.append(TextChange(start, end, wording, comment))
    return changes


def reworded(old: str, chance: random.Random) -> str:
    words = old.split(" ")
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(1, len(words))
        gone = chance.randint(0, 2)
        if not any(word == "|" or "\n" in word for word in words[at : at + gone]):
            words[at : at + gone] = chance.sample(WORDS, chance.randint(0, 2))
    return " ".join(words) if words != old.split(" ") else f"{old} {WORDS[0]}"


def expected_text(text: str, changes: list[TextChange]) -> str:
    splices = []
    for change in changes:
        if change.text is not None and change.start == change.end:
            end = f"{text}\n\n".index("\n\n", change.start)
            splices.append((end, end, f" {change.text}"))
        elif change.text is not None:
            splices.append((change.start, change.end, change.text))
    for start, end, wording in sorted(splices, key=lambda each: each[:2])[::-1]:
        text = text[:start] + wording + text[end:]
    return text


def terms(text: str) -> list[str]:
    """The words, without clause numbers, which move on, and without the bars between cells."""
    return [word for word in text.split() if word != "|" and not ONLY_MARKERS.fullmatch(word)]


def bars(data: bytes) -> int:
    return sum("".join(root.itertext()).count("|") for root in stories(data).values())


def faults(
    original: bytes, text: str, changes: list[TextChange], written: bytes, author: str
) -> list[str]:
    rejected = resolved(written, author, accept=False)
    accepted = read(resolved(written, author, accept=True)).text
    before, after = parts(original), parts(written)
    may_change = (*stories(original), "comments.xml", "document.xml.rels", "[Content_Types].xml")
    noted = comments(written) if "word/comments.xml" in after else []
    earlier = comments(original) if "word/comments.xml" in before else []
    checks = {
        "rejecting gives another text": read(rejected).text == text,
        "formatting or earlier changes differ": in_full(rejected) == in_full(original),
        "accepting gives another wording": terms(accepted) == terms(expected_text(text, changes)),
        "a bar between cells is typed": bars(written) == bars(original),
        "a comment is lost": noted[: len(earlier)] == earlier
        and len(noted) == len(earlier) + sum(bool(change.comment) for change in changes),
        "another part changed": all(
            after[name] == data for name, data in before.items() if not name.endswith(may_change)
        ),
    }
    return [fault for fault, holds in checks.items() if not holds]


def one_round(original: bytes, author: str, seed: str, counts: Counter[str]) -> bytes:
    started = time.process_time()
    document = read(original)
    reading = time.process_time() - started
    changes = seeded_changes(document, random.Random(seed))
    while True:
        try:
            started = time.process_time()
            ready = checked_changes(document.text, changes)
            written = write(original, document.text, ready, author, AT)
            break
        except CannotPlace as refusal:
            refused = changes.pop(refusal.index)
            counts["refused"] += 1
            print(f"  {seed}: {document.text[refused.start : refused.end][:60]!r}: {refusal}")
    counts["ms writing"] += round(1000 * (time.process_time() - started))
    counts["ms reading"] += round(1000 * reading)
    counts.update(files=1, written=len(changes))
    for fault in faults(original, document.text, changes, written, author):
        counts["WRONG"] += 1
        print(f"  {seed}: WRONG: {fault}")
    return written


def opened_by_libreoffice(files: list[Path]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        profile = f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"
        arguments = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", folder]
        subprocess.run([*arguments, *files], check=True, capture_output=True)
        return len(list(Path(folder).glob("*.pdf")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--keep", type=Path, help="a folder for the last files of each contract")
    options = parser.parse_args()
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        kept, total = [], Counter[str]()
        for path in sorted(path for each in options.folders for path in each.rglob("*.docx")):
            counts = Counter[str]()
            try:
                for number in range(options.rounds):
                    seed = f"{path.stem} {options.seed} {number}"
                    first = one_round(path.read_bytes(), "Their counsel", seed, counts)
                    second = one_round(first, "Our counsel", f"{seed} again", counts)
            except CannotTrack as refusal:
                print(f"{path.name} {refusal}")
                continue
            for name, data in (("once", first), ("twice", second)):
                kept.append(Path(options.keep or scratch, f"{path.stem}-{name}.docx"))
                kept[-1].write_bytes(data)
            print(f"{path.name}: {dict(counts)}")
            total += counts
        print(
            f"{total['files']} redlines, {total['written']} changes written, {total['refused']} "
            f"refused, {total['WRONG']} wrong. Writing takes "
            f"{total['ms writing'] / max(total['ms reading'], 1):.1f} times as long as reading."
        )
        if kept and shutil.which("soffice"):
            print(f"LibreOffice opened {opened_by_libreoffice(kept)} of {len(kept)}.")


if __name__ == "__main__":
    main()
