"""Fit the built-in reviewer. Only this module needs scikit-learn and scipy."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from paraph.reviews.playbooks.schema import Playbook, Requirement
from paraph.reviews.reviewers.features import Features, Floats, Indices, extract, look_up
from paraph.reviews.reviewers.labelled import Labelled
from paraph.reviews.reviewers.precedent import (
    READINGS,
    RELEVANT,
    FittedPrecedent,
    attend,
    meaning_of,
    signals,
)
from paraph.reviews.reviewers.weights import Weights

Mask = NDArray[np.bool_]

MIN_DOCUMENTS = 10
MIN_EACH = 2
TOO_FEW = (
    f"A requirement needs {MIN_DOCUMENTS} labelled documents, {MIN_EACH} of them with evidence, "
    f"and two different readings that are each given {MIN_EACH} times."
)
_FOLDS = 5
_MAX_FEATURES = 28_000
_STATED, _CONTRADICTED, _ABSENT = range(len(READINGS))


class Corpus:
    """Labelled documents as one matrix, over the features that several of them share."""

    def __init__(self, examples: Sequence[Labelled], features: Sequence[Features] = ()) -> None:
        self.examples = examples
        self.features = features or [extract(example.document) for example in examples]
        hashes, documents = np.unique(
            np.concatenate([each.hashes for each in self.features]), return_counts=True
        )
        # Wording peculiar to one or two documents, such as a name, teaches nothing and stays out.
        self.hashes = hashes[documents >= (4 if len(examples) > 100 else 3)]
        self._selectors = [self._selector(features) for features in self.features]
        self.passages = self.stack([_matrix(features) for features in self.features])
        sizes = [len(features.words) for features in self.features]
        self.owners = np.repeat(np.arange(len(examples)), sizes)
        self.boundaries = np.cumsum(sizes)[:-1]
        uses = np.bincount(self.passages.indices, minlength=len(self.hashes))
        self.rarity = (np.log(len(self.owners) / np.maximum(uses, 1)) + 1) / 5
        self.folds = self._folds()

    def without(self, fold: int) -> "Corpus":
        kept = np.flatnonzero(self.folds != fold).tolist()
        return Corpus([self.examples[i] for i in kept], [self.features[i] for i in kept])

    def stack(self, blocks: Sequence[sparse.csr_matrix | Floats]) -> sparse.csr_matrix:
        """Join rows given for each document in turn, in that document's own columns."""
        parts = zip(blocks, self._selectors, strict=True)
        return sparse.vstack([sparse.csr_matrix(rows) @ select for rows, select in parts], "csr")

    def _selector(self, features: Features) -> sparse.csr_matrix:
        found, places = look_up(features.hashes, self.hashes)
        shape = (len(features.hashes), len(self.hashes))
        return sparse.csr_matrix((np.ones(len(places)), (np.flatnonzero(found), places)), shape)

    def _folds(self) -> Indices:
        """Assign folds. Copies of a template share one, or held-out scores would flatter."""
        folds = np.arange(len(self.examples)) % _FOLDS
        if not len(self.hashes):
            return folds
        wording = self.stack([np.ones(len(features.hashes)) for features in self.features])
        wording = normalize(wording @ sparse.diags(self.rarity**2))
        _, templates = connected_components(wording @ wording.T > 0.5)
        sizes = np.bincount(templates)
        load = np.zeros(_FOLDS)
        for template in np.argsort(-sizes, kind="stable"):
            # A house template may be most of the data. It has to be spread out, as it is already.
            if sizes[template] <= len(self.examples) / _FOLDS:
                folds[templates == template] = load.argmin()
                load[load.argmin()] += sizes[template]
        return folds


class CrossFit(NamedTuple):
    """A fit, and what each document got from the folds' models that had not seen it."""

    precedent: FittedPrecedent
    scores: list[Floats]
    signals: Floats


def fit(
    examples: Sequence[Labelled],
    playbook: Playbook,
    *,
    credit: str = "",
    progress: Callable[[], object] = lambda: None,
) -> Weights:
    """Fit weights for each requirement that has enough labels: see `TOO_FEW`."""
    corpus = Corpus(examples)
    precedents = {}
    for requirement in playbook.requirements:
        if precedent := fit_requirement(corpus, requirement, credit):
            precedents[requirement.id] = precedent
        progress()
    return Weights.of(precedents)


def fit_requirement(
    corpus: Corpus, requirement: Requirement, credit: str = "", *, on_trial: bool = False
) -> FittedPrecedent | None:
    """Fit one requirement. A fit `on_trial` is scored before use, so any labels will do."""
    fitted = cross_fitted(corpus, requirement, credit, on_trial=on_trial)
    return fitted.precedent if fitted else None


def cross_fitted(
    corpus: Corpus, requirement: Requirement, credit: str = "", *, on_trial: bool = False
) -> CrossFit | None:
    labels = [example.labels.get(requirement.id) for example in corpus.examples]
    readings = np.array([READINGS.index(label.reading) if label else -1 for label in labels])
    labelled = readings >= 0
    dealt_with = labelled & (readings != _ABSENT)
    evidence = dealt_with[corpus.owners] & [
        label is not None and label.covers(passage.start, passage.end)
        for example, label in zip(corpus.examples, labels, strict=True)
        for passage in example.document.passages
    ]
    located = np.isin(np.arange(len(labels)), corpus.owners[evidence])
    counts = np.bincount(readings[labelled], minlength=len(READINGS))
    enough = labelled.sum() >= MIN_DOCUMENTS and min(located.sum(), sorted(counts)[-2]) >= MIN_EACH
    if not (labelled.any() if on_trial else enough) or not len(corpus.hashes):
        return None

    # Where a clause is known to be there but was not located, no passage is a safe negative.
    usable = (located | (readings == _ABSENT))[corpus.owners]
    stating = evidence & (readings == _STATED)[corpus.owners]
    finders = [
        _cross_fit(corpus.passages, target, usable, corpus.folds[corpus.owners], corpus.rarity)
        for target in (evidence, stating, evidence & ~stating)
    ]
    scores = np.split(np.array([held_out for _, held_out in finders]), corpus.boundaries, axis=1)

    # Each stage learns from held-out output of the last, which is what it will meet in use.
    pooled = corpus.stack(
        [
            features.pooled(*attend(found[RELEVANT]))
            for features, found in zip(corpus.features, scores, strict=True)
        ]
    )
    readers = [
        _cross_fit(pooled, target, rows, corpus.folds, 3.0)
        for target, rows in ((dealt_with, labelled), (readings == _STATED, dealt_with))
    ]
    margins = np.array([held_out for _, held_out in readers]).T
    inputs = np.array([signals(*pair) for pair in zip(scores, margins, strict=True)])

    models = np.array([model for model, _ in finders + readers]).T
    weights, biases = models[:-1], models[-1]
    strength = (np.abs(weights) / np.abs(weights).max(axis=0, initial=1e-9)).max(axis=1)
    kept = np.sort(np.argsort(-strength, kind="stable")[:_MAX_FEATURES])
    precedent = FittedPrecedent(
        meaning=meaning_of(requirement),
        credit=credit,
        counts=tuple(counts.tolist()),
        hashes=corpus.hashes[kept],
        weights=weights[kept],
        biases=biases,
        blend=_fit_blend(inputs[labelled], readings[labelled]),
    )
    return CrossFit(precedent, scores, inputs)


def _fitted(model: Any, rows: Any, target: Any) -> Any:
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return model.fit(rows, target)


def _matrix(features: Features) -> sparse.csr_matrix:
    shape = (len(features.words), len(features.hashes))
    return sparse.csr_matrix((features.values, features.columns, features.offsets), shape)


def _cross_fit(
    rows: sparse.csr_matrix, target: Mask, usable: Mask, folds: Indices, scale: Floats | float
) -> tuple[Floats, Floats]:
    """Return the mean of the folds' models, and each row's score by the one that never saw it."""
    models, held_out = [], np.zeros(len(target))
    for fold in range(_FOLDS):
        inside = usable & (folds != fold)
        model = _fit_linear(rows[inside], target[inside], scale)
        held_out[folds == fold] = rows[folds == fold] @ model[:-1] + model[-1]
        models.append(model)
    return np.mean(models, axis=0), held_out


def _fit_linear(rows: sparse.csr_matrix, target: Mask, scale: Floats | float) -> Floats:
    """Fit an SVM that favours one-sided features. Return a weight for each column, then a bias."""
    width = rows.shape[1]
    if min(target.sum(), (~target).sum()) < 1:
        return np.append(np.zeros(width), 1.0 if target.any() else -1.0)
    within = np.bincount(rows[target].indices, minlength=width)
    without = np.bincount(rows.indices, minlength=width) - within
    smoothing = max(1.0, 0.01 * target.sum()) / target.sum()
    ratio = (within / target.sum() + smoothing) / (without / (~target).sum() + smoothing)
    scale = scale * np.abs(np.log(ratio)) ** 0.7
    scaled = sparse.csr_matrix(
        (rows.data * scale[rows.indices], rows.indices, rows.indptr), rows.shape
    )
    svm = _fitted(LinearSVC(C=0.3, dual=True, tol=0.1, random_state=0), scaled, target)
    return np.append(svm.coef_[0] * scale, svm.intercept_)


def _fit_blend(inputs: Floats, readings: Indices) -> Floats:
    blend = np.zeros((len(READINGS), inputs.shape[1] + 1))
    blend[:, -1] = -100  # A reading that no label gave is never chosen.
    blend[readings, -1] = 0
    if len(set(readings)) == 1:
        return blend
    model = _fitted(LogisticRegression(C=2, max_iter=500), inputs, readings)
    rows = np.column_stack([model.coef_, model.intercept_])
    blend[model.classes_] = rows if len(rows) > 1 else np.vstack([np.zeros_like(rows), rows])
    return blend
