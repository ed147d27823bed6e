"""The size of a chat reviewer's prompts over a dossier of 50 contracts, and over 200 pages.

python -m benchmarks.dossier ../shared/data/commercial/dev.jsonl.gz

The model is a script that reads by word overlap. The figures come from the recorded prompts, and
say nothing of any model's accuracy.
"""

import argparse
import os
import re
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate
from pathlib import Path

from benchmarks.harness import scratch_database
from benchmarks.storage import stored
from paraph import Paraph
from paraph.documents import read_file
from paraph.memory import rank
from paraph.models import count_tokens
from paraph.playbooks import load_playbook
from paraph.reviews.reviewers.labelled import read_labelled
from paraph.testing.models import ScriptedModel, tool_call

PAGE_CHARACTERS = 3000
_PASSAGE = re.compile(r"^\[(\d+)\] (.*)$", re.MULTILINE)


def read_by_overlap(noting_under, messages):
    """It notes one fact of each document, and searches once before it reads `absent`."""
    brief = messages[1].content
    if "The reading to attack" in brief:
        return {"analysis": "It holds.", "objections": []}
    statement = re.search(r"^Statement: (.*)$", brief, re.MULTILINE)[1]
    passages = [found for message in messages[1:] for found in _PASSAGE.findall(message.content)]
    best = rank(statement, [text for _, text in passages], limit=1)
    stated = bool(best) and best[0][1] > 5
    if len(messages) == 2:
        opening = re.search(r"(?:It begins:|^\[0\]) (.*)$", brief, re.MULTILINE)[1]
        calls = [tool_call("search_document", query=statement)] * (not stated)
        if statement == noting_under.statement:
            calls.append(tool_call("update_working", field="facts", value=opening[:200], add=True))
        if calls:
            return calls[0].model_copy(update={"tool_calls": [c.tool_calls[0] for c in calls]})
    return {
        "rationale": "By its words.",
        "passages": [int(passages[best[0][0]][0])] if stated else [],
        "reading": "stated" if stated else "absent",
        "confidence": 0.5,
    }


@dataclass
class Prompts:
    """Those that were recorded for one document."""

    sizes: list[int] = field(default_factory=list)
    questions: int = 0
    first: dict[str, str] = field(default_factory=dict)
    """The generator's first prompt, by requirement."""
    shown: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))


def recorded(app, thread_id):
    """By document name."""
    documents = defaultdict(Prompts)
    for call in app.transcripts.calls(thread_id):
        request = call.request
        requirement, _, name = request.about.partition(" in ")
        prompts = documents[name]
        prompts.sizes.append(request.tokens)
        prompts.questions += len(request.messages) == 2
        if request.by == "generator":
            prompts.first.setdefault(requirement, request.messages[1].text)
            for message in request.messages[1:]:
                prompts.shown[requirement] |= numbers(message.text)
    return documents


def numbers(text):
    return {int(number) for number, _ in _PASSAGE.findall(text)}


def review(app, paths, playbook):
    model = ScriptedModel(partial(read_by_overlap, playbook.requirements[0]))
    if len(paths) == 1:
        run = app.reviews.start(paths[0], model=model, playbook=playbook, force=True)
    else:
        run = app.reviews.start_dossier(paths, model=model, playbook=playbook, force=True)
    assert run.status == "waiting", run.error
    return run, recorded(app, run.thread_id)


def report_sizes(prompts, documents):
    """Two baselines resend the text so far: with each of our questions, or once a document."""
    history = list(accumulate(count_tokens(document.text) for document in documents))
    print("documents  largest prompt  total tokens  each document  to as asked  to at once")
    for count in sorted({1, *range(10, len(prompts), 10), len(prompts)}):
        sizes = [size for each in prompts[:count] for size in each.sizes]
        as_asked = sum(
            p.questions * so_far for p, so_far in zip(prompts[:count], history, strict=False)
        )
        total, at_once = sum(sizes), sum(history[:count])
        print(
            f"{count:9}{max(sizes):16,}{total:14,}{total // count:15,}"
            f"{total / as_asked:13.3f}{total / at_once:12.3f}"
        )
    print(f"{len(sizes):,} calls; the documents hold {history[-1]:,} tokens")


def report_evidence(cases):
    """A case is a document's prompts, the document as it was read, and its labels."""
    labelled = in_first = in_any = spans = spans_shown = 0
    for prompts, document, labels in cases:
        for requirement, label in labels.items():
            if not label.evidence:
                continue
            first, shown = (
                [document.passages[index] for index in indexes]
                for indexes in (numbers(prompts.first[requirement]), prompts.shown[requirement])
            )
            labelled += 1
            in_first += any(label.covers(each.start, each.end) for each in first)
            in_any += any(label.covers(each.start, each.end) for each in shown)
            for span in label.evidence:
                alone = label.model_copy(update={"evidence": (span,)})
                spans += 1
                spans_shown += any(alone.covers(each.start, each.end) for each in shown)
    print(
        f"Of {labelled} findings with labelled evidence, some was in the first prompt for "
        f"{in_first} and in any for {in_any}. Of their {spans} spans, {spans_shown} were shown."
    )


def report_memory(prompts, first_name):
    last = prompts[-1].first.values()
    moved = max(map(int, re.findall(r"\((\d+) more in your notes", "".join(last))), default=0)
    findings = sum(f"\n{first_name}, " in text for text in last)
    facts = sum(f"\n{first_name}: " in text for text in last)
    print(
        f"{moved} facts had left the working block. Of the last document's {len(last)} questions, "
        f"{findings} held a finding from the first document, and {facts} its moved fact."
    )


def written(folder, name, text):
    path = Path(folder, name)
    path.write_text(text, encoding="utf-8", newline="")
    return path


def relabelled(labels, source, document):
    """Reading a file may tidy its text, so the spans are found again by their wording."""

    def find(start, end):
        pattern = r"\s*".join(map(re.escape, source[start:end].split()))
        found = min(
            re.finditer(pattern, document.text), key=lambda m: abs(m.start() - start), default=None
        )
        return found.span() if found else (-2, -1)  # counts as not shown

    return {
        name: label.model_copy(update={"evidence": tuple(find(*span) for span in label.evidence)})
        for name, label in labels.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--documents", type=int, default=50)
    options = parser.parse_args()
    os.environ |= {"PARAPH_MEMORY_EMBEDDINGS": "none", "PARAPH_REVIEW_ENTAILMENT": "none"}
    playbook = load_playbook("commercial")
    examples = read_labelled(options.data, playbook)
    chosen = examples[: options.documents]
    with tempfile.TemporaryDirectory() as folder, scratch_database() as url, Paraph() as app:
        paths = [written(folder, f"{n:02}.txt", e.document.text) for n, e in enumerate(chosen, 1)]
        documents = [read_file(path) for path in paths]

        longest = sorted((example.document.text for example in examples), key=len, reverse=True)
        text = "\n\n".join(longest)[: 200 * PAGE_CHARACTERS]
        run, by_name = review(app, [written(folder, "long.txt", text)], playbook)
        seen = [finding.seen for finding in run.state.ranked]
        print(
            f"200 pages, {count_tokens(text):,} tokens: largest prompt {max(by_name[''].sizes):,}, "
            f"total {sum(by_name[''].sizes):,}, seen {min(seen):.1%} to {max(seen):.1%}"
        )

        # The smaller dossier is of copies with other bytes, so that the two share no storage.
        copies = [
            written(folder, f"c{p.name}", d.text + "\nCopy.")
            for p, d in zip(paths, documents, strict=True)
        ]
        for some in (copies[: max(2, len(paths) // 5)], paths):
            before = stored(url)
            _, by_name = review(app, some, playbook)
            size, tokens = stored(url) - before, sum(sum(p.sizes) for p in by_name.values())
            print(
                f"{len(some)} documents: {size / 1e6:.1f} MB stored, {size / len(some) / 1e3:.0f} "
                f"kB each, {size / tokens:.2f} bytes a prompt token"
            )
        prompts = [by_name[path.name] for path in paths]
        report_sizes(prompts, documents)
        labels = (
            relabelled(e.labels, e.document.text, d) for e, d in zip(chosen, documents, strict=True)
        )
        report_evidence(zip(prompts, documents, labels, strict=True))
        report_memory(prompts, paths[0].name)


if __name__ == "__main__":
    main()
