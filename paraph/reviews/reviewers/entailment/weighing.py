"""Weighs the precedent's chances against the entailment model's.

The precedent knows how whole contracts are drafted, and is the better reader of those. It is deaf
to a reversal, to unusual wording and to a clause that stands nearly alone. There the model leads.
The figures were set on what neither was fitted on, with `python -m precedent trial`.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from paraph.reviews.findings import Position, Reading, outcome_of
from paraph.reviews.reviewers.entailment.looks import SHORT, Look
from paraph.reviews.reviewers.features import Floats
from paraph.reviews.reviewers.precedent import READINGS, softmax
from paraph.reviews.reviewers.rationales import confidence_of, ranked

_USUAL_SHARE, _LEADING_SHARE = 0.25, 0.85
"""The model's share in the chances, as a weight on their logarithms."""
_CONTRADICTION_WEIGHT = 3.5
"""A contradiction's chance is multiplied by this, as a miss costs more than a false alarm."""
_LONG = 30
"""From `SHORT` to this many passages, the model must be ever plainer to take the lead."""
_PLAIN_IF_SHORT, _PLAIN_IF_LONG = 0.5, 0.97
_DENIED, _ON_THE_SUBJECT = 0.88, -0.7
"""The model at times takes an unrelated passage for a denial, so the finder must agree."""
_SAFE_PASS, _CALL_SHARE = 0.9, 0.2
"""A pass that is less likely than this is in doubt. The model has a smaller share in that."""
_FLOOR = 1e-3


class Weighed(NamedTuple):
    reading: Reading
    rival: Reading
    chances: dict[Reading, float]
    look: Look
    """The look that the reading rests on."""
    overruled: bool
    """Whether the model led, against the usual weighing."""


def weigh(by_precedent: Floats, looks: Sequence[Look], passages: int) -> Weighed:
    """The first look is at the precedent's passages. `passages` is the document's length."""
    first = looks[0]
    usual = _weighed(by_precedent, first, _USUAL_SHARE)
    plain = float(np.interp(passages, [SHORT, _LONG], [_PLAIN_IF_SHORT, _PLAIN_IF_LONG]))
    stating = max(looks, key=lambda look: look.chances.says)
    denying = max(looks, key=lambda look: look.chances.contradicts)
    says, contradicts = stating.chances.says, denying.chances.contradicts
    leading = None
    if usual.reading == "stated":
        quotes_fail = denying is first or (first.chances.says < 0.5 and passages < _LONG)
        leading = denying if quotes_fail and contradicts > plain else None
    elif says > max(plain, contradicts) and (usual.reading == "absent" or passages < _LONG):
        leading = stating
    elif contradicts > max(plain, _DENIED) and denying.relevance > _ON_THE_SUBJECT:
        # Precedent whose labels had no contradictions reads a denial as silence, and so do we.
        labelled = by_precedent[READINGS.index("contradicted")] > 1e-9
        leading = denying if labelled or passages <= SHORT else None
    led = _weighed(by_precedent, leading, _LEADING_SHARE) if leading else usual
    return usual if led.reading == usual.reading else led._replace(overruled=True)


def _weighed(by_precedent: Floats, look: Look, share: float) -> Weighed:
    logs = (1 - share) * np.log(by_precedent + _FLOOR) + share * np.log(_by_model(look) + _FLOOR)
    chances = dict(zip(READINGS, softmax(logs).tolist(), strict=True))
    reading, rival, _ = ranked(chances, _CONTRADICTION_WEIGHT)
    return Weighed(reading, rival, chances, look, overruled=False)


def confidence_in(weighed: Weighed, position: Position) -> float:
    """Return the reading's chance or, for a pass, that of all the readings which would pass.

    It matters little whether a forbidden term is absent or denied, so that is no ground for doubt.
    """
    passing = [each for each in READINGS if outcome_of(each, position) == "met"]
    counted = passing if weighed.reading in passing else [weighed.reading]
    return confidence_of(sum(weighed.chances[each] for each in counted))


def is_close_call(
    weighed: Weighed, by_precedent: Floats, looks: Sequence[Look], position: Position
) -> bool:
    """Whether it is a pass whose chance, over all the readings that would pass, is too small."""
    passing = [outcome_of(each, position) == "met" for each in READINGS]
    if not passing[READINGS.index(weighed.reading)]:
        return False
    if weighed.reading == "stated":
        by_model = weighed.look.chances.says
    else:
        failing = (np.dot(_by_model(look), np.logical_not(passing)) for look in looks)
        by_model = 1 - max(failing)
    chances = np.array([by_precedent @ passing, by_model])
    odds = np.log((chances + _FLOOR) / (1 - chances + _FLOOR)) @ [1 - _CALL_SHARE, _CALL_SHARE]
    return weighed.overruled or bool(odds < np.log(_SAFE_PASS / (1 - _SAFE_PASS)))


def _by_model(look: Look) -> Floats:
    """Return the model's chances in the order of `READINGS`."""
    return np.array([look.chances.says, look.chances.contradicts, look.chances.silent])
