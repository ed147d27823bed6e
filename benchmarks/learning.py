"""What a new playbook learns from 20 and from 60 signed NDAs.

python -m benchmarks.learning ../shared/data/nda

The playbook is `nda` under other ids, so that no shipped weights apply. Each training NDA goes
through a real review, and is signed with its labels: a reading and one quote for each requirement.
The scores are on the development NDAs, read from their original files.
"""

import argparse
import asyncio
import os
import random
import time
from pathlib import Path

from benchmarks.dossier import relabelled
from benchmarks.harness import scratch_database
from paraph import Paraph
from paraph.documents import read_file
from paraph.playbooks import load_playbook
from paraph.reviews import Correction
from paraph.reviews.findings import FAILURES, outcome_of
from paraph.reviews.learning.promotion import fit_on_trial
from paraph.reviews.learning.signed import signed_documents
from paraph.reviews.reviewers import BuiltinReviewer, Weights
from paraph.reviews.reviewers.evaluation import summarise, try_reviewer
from paraph.reviews.reviewers.fitting import Corpus
from paraph.reviews.reviewers.labelled import Labelled, read_labelled

SIZES = (20, 60)


def renamed(example):
    return Labelled(example.document, {f"own-{k}": v for k, v in example.labels.items()})


def sign(app, example, playbook):
    text = example.document.text
    run = app.reviews.start(text.encode(), name="nda.txt", playbook=playbook, force=True)
    corrections = {}
    for name, label in relabelled(
        example.labels, text, app.reviews.document(run.thread_id)
    ).items():
        found = [span for span in label.evidence if span[0] >= 0]
        longest = max(found, key=lambda span: span[1] - span[0], default=None)
        corrections[name] = Correction(label.reading, span=longest)
    for gate in run.gates:  # none, if the same text has been signed
        app.decide(
            gate.id, "reject", actor="officer", edits=app.reviews.edits(gate.id, corrections)
        )


def tried(weights, playbook, cases):
    reviewer = BuiltinReviewer(weights)
    return [t for case in cases for t in asyncio.run(try_reviewer(reviewer, playbook, *case))]


def mean(values):
    values = [value for value in values if value is not None]
    return f"{sum(values) / len(values):.3f} of {len(values)}" if values else "-"


def report(app, playbook, cases):
    signed = signed_documents(app._engine.database, app.tenant, playbook)
    everything = fit_on_trial(Corpus([each.example for each in signed]), playbook)
    commonest = {name: precedent.commonest for name, precedent in everything.items()}
    before = summarise(tried(Weights.of(everything), playbook, cases), commonest)
    began = time.process_time()
    lesson = app.learning.learn(playbook, actor="admin")
    seconds = time.process_time() - began
    trials = tried(app.learning.weights(playbook), playbook, cases)
    read = [trial for trial in trials if trial.requirement in lesson.report.reads]
    positions = {each.id: each.position for each in playbook.requirements}
    found = [
        outcome_of(t.reading, positions[t.requirement]) in FAILURES
        for t in read
        if outcome_of(t.label, positions[t.requirement]) in FAILURES
    ]
    print(
        f"{app.tenant}, {len(signed)} signed: before the rule {before.reviewer.accuracy:.3f} "
        f"(commonest {before.commonest_answer.accuracy:.3f}); promoted {len(lesson.report.reads)}, "
        f"right {mean(t.right for t in read)} "
        f"(commonest {mean(t.label == commonest[t.requirement] for t in read)}), "
        f"failures found {mean(found)}; passages only {len(lesson.report.finds)}; "
        f"first quote labelled {mean(t.quote_is_labelled for t in trials)}; {seconds:.0f} CPU s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--draws", type=int, default=2)
    options = parser.parse_args()
    os.environ |= {"PARAPH_MEMORY_EMBEDDINGS": "none", "PARAPH_REVIEW_ENTAILMENT": "none"}
    nda = load_playbook("nda")
    requirements = tuple(r.model_copy(update={"id": f"own-{r.id}"}) for r in nda.requirements)
    playbook = nda.model_copy(update={"name": "own", "requirements": requirements})
    train, dev = (
        [renamed(each) for each in read_labelled(options.folder / f"{part}.jsonl.gz", nda)]
        for part in ("train", "dev")
    )
    cases = [(each, read_file(options.folder / "dev-files" / each.document.name)) for each in dev]
    untaught = tried(Weights.of({}), playbook, cases)
    print(f"0 signed: first quote labelled {mean(t.quote_is_labelled for t in untaught)}")
    with scratch_database(), Paraph() as root:
        for draw in range(options.draws):
            app = root.for_tenant(f"draw-{draw}")
            for count, example in enumerate(random.Random(draw).sample(train, max(SIZES)), 1):
                sign(app, example, playbook)
                if count in SIZES:
                    report(app, playbook, cases)


if __name__ == "__main__":
    main()
