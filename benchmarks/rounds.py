"""How often a returned contract is read rightly: the fate of our changes, and their other edits.

python -m benchmarks.rounds ../shared/data [--seed 0] [--trials 2] [--ndas 12]

Paraph writes our changes into each DOCX of `documents/`, and into some NDAs of `nda/dev.jsonl.gz`.
The other side's answers are then made in the XML, from a seed. Each file is read as it is, after
LibreOffice has saved it again, and as LibreOffice prints it once all its changes are accepted.
"""

import argparse
import copy
import gzip
import io
import json
import random
import subprocess
import tempfile
import time
import zipfile
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import docx
from lxml import etree

from paraph.documents import from_text
from paraph.reviews.changes import TextDiff, TextVersion
from paraph.reviews.documents.docx.package import W
from paraph.reviews.redlines.types import Proposal
from paraph.reviews.redlines.writing import CannotPlace, TextChange, with_tracked_changes
from paraph.reviews.rounds.matching import matched
from tests.reviews.rounds.returns import US, came_back, document_in

WORDINGS = [
    "The Supplier shall notify the Customer of any security incident within 48 hours.",
    "Total liability under this Agreement shall be capped at 200,000 euros for each year.",
    "Either party shall be free to end this Agreement on 90 days of written notice.",
    "Invoices that are undisputed shall be paid by bank transfer within 45 days of receipt.",
    "Backups shall be encrypted, tested every 6 months, and kept inside the European Union.",
    "An independent auditor shall have access to the premises on 10 occasions at most.",
]
PROVISO = " However, the foregoing applies only while the moon is full."
# By answer, the right fate and whether their edit is tracked.
ANSWERS = {
    "leave": ("pending", None),
    "accept": ("accepted", None),
    "move": ("accepted", "untracked"),
    "reject": ("dropped", "untracked"),
    "strike": ("dropped", "tracked"),
    "tracked not": ("altered", "tracked"),
    "silent not": ("altered", "untracked"),
    "silent not, still pending": ("altered", "untracked"),
    "tracked proviso": ("altered", "tracked"),
    "silent proviso": ("altered", "untracked"),
    "old kept too": ("altered", "untracked"),
    "restored elsewhere": ("dropped", "untracked"),
}
BY_KIND = {
    "replace": [a for a in ANSWERS if a not in ("strike", "restored elsewhere", "move")],
    "reword": ["leave", "accept", "reject", "tracked not", "silent not", "old kept too"],
    "insert": [a for a in ANSWERS if a not in ("old kept too", "restored elsewhere")],
    "delete": ["leave", "accept", "reject", "restored elsewhere"],
}
_ids = count(90_000)


@dataclass
class Trial:
    name: str
    original: bytes
    proposals: list[Proposal]
    answers: dict[str, str]
    others: dict[str, str] = field(default_factory=dict)
    """By a word that only that edit has, whether it is tracked."""
    returned: bytes = b""
    clean: bytes = b""


def run_of(text, tag="t"):
    run = etree.Element(f"{W}r")
    etree.SubElement(run, W + tag, {"{http://www.w3.org/XML/1998/namespace}space": "preserve"})
    run[0].text = text
    return run


def theirs(kind, *runs):
    stamp = {"id": str(next(_ids)), "author": "Them", "date": "2026-02-02T10:00:00Z"}
    mark = etree.Element(W + kind, {W + name: value for name, value in stamp.items()})
    mark.extend(runs)
    return mark


def paragraph_of(text):
    paragraph = etree.Element(f"{W}p")
    paragraph.append(run_of(text))
    return paragraph


def settle(paragraph, keep):
    """Accept a paragraph's tracked changes if `keep` is "ins", and reject them if it is "del"."""
    goes = False
    for mark in list(paragraph.iter(f"{W}ins", f"{W}del")):
        parent = mark.getparent()
        goes |= parent.tag == f"{W}rPr" and mark.tag != W + keep
        for child in list(mark) if mark.tag == W + keep else ():
            mark.addprevious(child)
        parent.remove(mark)
    for text in list(paragraph.iter(f"{W}delText")):
        text.tag = f"{W}t"
    if goes and not words_of(paragraph):
        paragraph.getparent().remove(paragraph)


def words_of(element):
    return "".join(each.text or "" for each in element.iter(f"{W}t"))


def add_word(text, word, tracked):
    """Put a word after the first word of a run."""
    head, space, tail = text.text.partition(" ") if text.text[0] != " " else ("", "", text.text)
    run, rest = text.getparent(), run_of(space + tail)
    text.text = head
    text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    run.addnext(rest)
    added = run_of(f" {word}" if tail else f" {word} ")
    run.addnext(theirs("ins", added) if tracked else added)


def answer(paragraph, how, old, far):
    """`far` is a paragraph elsewhere, that nothing else touches."""
    ours = [text for mark in paragraph.iter(f"{W}ins") for text in mark.iter(f"{W}t")]
    longest = max(ours, key=lambda text: len(text.text), default=None)
    if how in ("reject", "restored elsewhere"):
        settle(paragraph, "del" if how == "reject" else "ins")
    elif how == "strike":
        for text in ours:
            run = text.getparent()
            run.addnext(mark := theirs("del"))
            mark.append(run)
            text.tag = f"{W}delText"
    elif how not in ("leave", "silent not, still pending"):
        settle(paragraph, "ins")
    if " not" in how:
        add_word(longest, "not", how.startswith("tracked"))
    elif "proviso" in how:
        paragraph.append(theirs("ins", run_of(PROVISO)) if "tracked" in how else run_of(PROVISO))
    elif how in ("old kept too", "restored elsewhere"):
        far.addnext(paragraph_of(old))
    elif how == "move":
        far.addnext(paragraph)


def repacked(data, root):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for name in old.namelist():
            new.writestr(
                name, etree.tostring(root) if name == "word/document.xml" else old.read(name)
            )
    return out.getvalue()


def trial(name, original, rng):
    document = document_in(original)
    text, chosen = document.text, []
    sentences = [
        each
        for each in document.passages
        if 80 < each.end - each.start < 500
        and text[each.end - 1] == "."
        and text[each.start].isupper()
        and text[each.start + 1].islower()
        and text.count(text[each.start : each.end]) == 1
    ]
    for each in rng.sample(sentences, len(sentences)):
        at = text.count("\n\n", 0, each.start)
        if len(chosen) < len(WORDINGS) and all(abs(at - other) > 2 for other, _ in chosen):
            chosen.append((at, each))
    proposals, changes, answers = [], [], {}
    stamp = {"author": US, "at": datetime(2026, 2, 1, tzinfo=UTC)}
    for (_, each), wording in zip(sorted(chosen), rng.sample(WORDINGS, 6), strict=False):
        kind, words = rng.choice(list(BY_KIND)), text[each.start : each.end].split(" ")
        words.insert(rng.randrange(2, len(words) - 1), "promptly and fairly")
        new = {"reword": " ".join(words), "delete": ""}.get(kind, wording)
        change = TextChange(each.start, each.start if kind == "insert" else each.end, new)
        try:
            with_tracked_changes(original, document, [change], **stamp)
        except CannotPlace:
            continue
        changes.append(change)
        answers[id_ := f"{len(changes)} {kind}"] = rng.choice(BY_KIND[kind])
        span = {"start": change.start, "end": change.end}
        proposals.append(Proposal(requirement=id_, document="sample", text=new, **span))
    if not changes:
        return None
    sent = with_tracked_changes(original, document, changes, **stamp)
    root = etree.fromstring(zipfile.ZipFile(io.BytesIO(sent)).read("word/document.xml"))
    paragraphs = list(root.iter(f"{W}p"))
    marked = [p for p in paragraphs if p.xpath(".//*[@*[local-name()='author']=$us][*]", us=US)]
    inserts = [any(map(words_of, each.iter(f"{W}ins"))) for each in marked]
    if inserts != [bool(change.text) for change in changes]:
        print(f"Skipped {name}: our changes are not one to a paragraph, in the order of reading.")
        return None
    taken, free = [paragraphs.index(each) for each in marked], []
    for at, each in rng.sample(list(enumerate(paragraphs)), len(paragraphs)):
        words = words_of(each).strip()
        if len(words) > 80 and words[-1] == "." and all(abs(at - other) > 3 for other in taken):
            taken.append(at)
            free.append(each)
    made = Trial(name, original, proposals, answers)
    for paragraph, proposal in zip(marked, proposals, strict=True):
        how = answers[proposal.requirement]
        needs_room = how in ("move", "old kept too", "restored elsewhere")
        if needs_room and not free:
            how = answers[proposal.requirement] = "accept"
        far = free.pop() if needs_room and free else None
        answer(paragraph, how, text[proposal.start : proposal.end], far)
    for paragraph, word in zip(free, ("quince", "medlar", "damson", "sorrel"), strict=False):
        made.others[word] = rng.choice(["tracked", "untracked"])
        longest = max(paragraph.iter(f"{W}t"), key=lambda each: len(each.text or ""))
        add_word(longest, word, made.others[word] == "tracked")
    made.returned, clean = repacked(sent, root), copy.deepcopy(root)
    for paragraph in list(clean.iter(f"{W}p")):
        settle(paragraph, "ins")
    made.clean = repacked(sent, clean)
    return made


def converted(files, to):
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.docx") for number in range(len(files))]
        for path, data in zip(paths, files, strict=True):
            path.write_bytes(data)
        office = ["soffice", f"-env:UserInstallation=file://{folder}/profile", "--headless"]
        command = [*office, "--convert-to", to, "--outdir", f"{folder}/out", *paths]
        subprocess.run(command, check=True, capture_output=True)
        return [Path(folder, "out", f"{path.stem}.{to}").read_bytes() for path in paths]


def score(made, returned, printed, counts):
    found = came_back(made.original, made.proposals, returned)
    for change in found.ours:
        how = made.answers[change.requirement]
        fate, tracking = ANSWERS[how]
        if printed:
            fate, tracking = fate.replace("pending", "accepted"), tracking and "unknown"
        verdict = (
            "right" if change.fate == fate else "unclear" if change.fate == "unclear" else "wrong"
        )
        counts[f"fates {verdict}"] += 1
        counts["falsely accepted"] += change.fate == "accepted" != fate
        if verdict == "right" and tracking:
            counts[f"marks {'right' if change.tracking == tracking else 'wrong'}"] += 1
        if verdict != "right" or change.tracking != tracking:
            print(
                f"  {made.name}, {change.requirement}, {how}:",
                change.fate,
                change.tracking,
                *change.notes,
            )
    unexplained = list(found.theirs)
    for word, tracking in made.others.items():
        edits = [each for each in found.theirs if each.after and word in each.after.quote]
        counts[f"other edits {'found' if edits else 'missed'}"] += 1
        for edit in edits:
            unexplained.remove(edit)
            is_right = edit.tracking == ("unknown" if printed else tracking)
            counts[f"marks {'right' if is_right else 'wrong'}"] += 1
    counts["edits listed that nobody made"] += len(unexplained)


def as_docx(text):
    document, out = docx.Document(), io.BytesIO()
    for line in filter(str.strip, text.splitlines()):
        document.add_paragraph("".join(filter(str.isprintable, line)))
    document.save(out)
    return out.getvalue()


def dossiers(texts, rng):
    """Shuffle the names of 50 documents, edit each, and swap five for others."""
    earlier = [from_text(text, f"{number}") for number, text in enumerate(texts[:50])]
    later, right = [], {}
    for name, number in enumerate(rng.sample(range(5, 55), 50)):
        words = [word for word in texts[number].split(" ") if rng.random() > 0.02]
        later.append(from_text(" ".join(words), f"new {name}" if number >= 50 else f"{name}"))
        right[later[-1].name] = f"{number}" if number < 50 else None
    start = time.process_time()
    found = matched(earlier, later)
    matching, start = time.process_time() - start, time.process_time()
    for new in later:
        if old := found.get(new.name):
            list(TextDiff(TextVersion(earlier[int(old)], None), TextVersion(new, None)).changes())
    comparing, start = time.process_time() - start, time.process_time()
    for each in later:
        from_text(each.text, each.name)
    splitting = time.process_time() - start
    hits = sum(found.get(name) == old for name, old in right.items())
    print(
        f"50 documents: {hits} matched rightly."
        f" Matching took {matching / splitting:.1f} and comparing {comparing / splitting:.1f} times"
        f" the {splitting:.2f} s of splitting them into passages."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    for option, default in (("seed", 0), ("trials", 2), ("ndas", 12)):
        parser.add_argument(f"--{option}", type=int, default=default)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    with gzip.open(options.data / "nda" / "dev.jsonl.gz", "rt") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    files = sorted((options.data / "documents").glob("*.docx")) * options.trials
    contracts = [(path.name, path.read_bytes()) for path in files]
    contracts += [
        (f"NDA {n}", as_docx(texts[n])) for n in rng.sample(range(len(texts)), options.ndas)
    ]
    trials = [made for contract in contracts if (made := trial(*contract, rng))]
    routes = {
        "as it is": [each.returned for each in trials],
        "saved by LibreOffice": converted([each.returned for each in trials], "docx"),
        "printed to PDF": converted([each.clean for each in trials], "pdf"),
    }
    for route, returns in routes.items():
        print(f"{len(trials)} files, {route}")
        counts = Counter()
        for made, returned in zip(trials, returns, strict=True):
            score(made, returned, "PDF" in route, counts)
        print("; ".join(f"{name}: {number}" for name, number in sorted(counts.items())), flush=True)
    dossiers(texts, rng)


if __name__ == "__main__":
    main()
