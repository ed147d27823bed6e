"""Fits the entailment model and its finders, writes them into the package, and tries them.

    python -m precedent finders DATA
    python -m precedent model DATA      # needs torch and onnx
    python -m precedent trial DATA

Each step uses what the one before it wrote. DATA holds nda/ and commercial/, and only their
train.jsonl.gz is read.
"""

import argparse
import random
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from paraph.reviews.playbooks.loading import load_playbook
from paraph.reviews.reviewers.entailment import fetching
from paraph.reviews.reviewers.entailment.model import CHANGES, GRAPH, SHIPPED
from paraph.reviews.reviewers.entailment.published import Published
from paraph.settings import ENTAILMENT_MODEL, ReviewSettings
from precedent.finders import fit_finders, sample_of
from precedent.real import Draft, drafts_of
from precedent.trial import clause_cases, document_cases, real_cases, summary

WITH_REAL_DATA = "nda", "commercial"
WRITTEN_ONLY = "gdpr-dpa", "gdpr-notice", "hipaa-baa"
_EPOCHS, _SECOND_LOOKS = 4, 600

Drafts = Mapping[str, Sequence[Draft]]


def finders(drafts: Drafts) -> None:
    for name in WRITTEN_ONLY:
        weights = fit_finders(load_playbook(name))
        (SHIPPED.parent / f"{name}.weights").write_bytes(weights.to_bytes())
    for name, real in drafts.items():
        weights = fit_finders(load_playbook(name), sample_of(real))
        (SHIPPED / f"{name}.weights").write_bytes(weights.to_bytes())


def model(drafts: Drafts) -> None:
    from precedent import pairs  # These import torch, which the other steps do without.
    from precedent.export import export
    from precedent.tuning import Tuner

    fetching.download(ENTAILMENT_MODEL)
    folder = fetching.folder_of(ENTAILMENT_MODEL)
    assert folder is not None
    published, chance = Published(folder), random.Random(0)
    export(published, GRAPH)
    tuner, further = Tuner(published), [pairs.second_looks(real) for real in drafts.values()]
    for epoch in range(_EPOCHS):
        shown = [pair for real in drafts.values() for pair in pairs.real_pairs(real, chance)]
        shown += (pair for looks in further for pair in chance.sample(looks, _SECOND_LOOKS))
        for name in (*WITH_REAL_DATA, *WRITTEN_ONLY):
            shown += pairs.written_pairs(load_playbook(name), chance)
        for name in WRITTEN_ONLY:
            shown += pairs.neighbouring_pairs(load_playbook(name), chance)
            shown += pairs.pairs_in_documents(load_playbook(name), chance)
        loss = tuner.fit(shown, epoch, _EPOCHS)
        print(f"Epoch {epoch + 1} of {_EPOCHS}: {len(shown):,} pairs, loss {loss:.3f}", flush=True)
    np.savez(CHANGES, **{name: each.astype(np.float16) for name, each in tuner.changes().items()})


def trial(drafts: Drafts) -> None:
    judge = fetching.entailment_model(ReviewSettings())
    for name in (*WITH_REAL_DATA, *WRITTEN_ONLY):
        playbook = load_playbook(name)
        whole = (
            real_cases(judge, playbook, drafts[name])
            if name in drafts
            else document_cases(judge, playbook)
        )
        print(f"{name}, whole documents: {summary(whole)}")
        for among in (4, 50):
            print(
                f"{name}, one clause among {among}: {summary(clause_cases(judge, playbook, among))}"
            )


if __name__ == "__main__":
    steps = {step.__name__: step for step in (finders, model, trial)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=steps)
    parser.add_argument("data", type=Path)
    given = parser.parse_args()
    steps[given.step]({name: drafts_of(given.data, load_playbook(name)) for name in WITH_REAL_DATA})
