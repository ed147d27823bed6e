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
from paraph.reviews.reviewers.rationales import ranked

_USUAL_SHARE, _LEADING_SHARE = 0.3, 0.85
"""The model's share in the chances, as a weight on their logarithms."""
_CONTRADICTION_WEIGHT = 2.5
_LONG = 40
"""From `SHORT` to this many passages, the model must be ever plainer to take the lead."""
_PLAIN_IF_SHORT, _PLAIN_IF_LONG = 0.5, 0.88
_REVERSED = 0.6
_ON_THE_SUBJECT = -0.7
"""The model at times takes an unrelated passage for a denial, so the finder must agree."""
_SAFE_PASS = 0.88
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
        if contradicts > max(min(plain, _REVERSED), first.chances.says):
            leading = denying if denying is first or first.chances.says < 0.5 else None
    elif says > max(plain, contradicts) and (usual.reading == "absent" or passages < _LONG):
        leading = stating
    elif contradicts > _PLAIN_IF_LONG and denying.relevance > _ON_THE_SUBJECT:
        # Precedent whose labels had no contradictions reads a denial as silence, and so do we.
        labelled = by_precedent[READINGS.index("contradicted")] > 1e-9
        leading = denying if labelled or passages <= SHORT else None
    led = _weighed(by_precedent, leading, _LEADING_SHARE) if leading else usual
    return usual if led.reading == usual.reading else led._replace(overruled=True)


def _weighed(by_precedent: Floats, look: Look, share: float) -> Weighed:
    by_model = look.chances.says, look.chances.contradicts, look.chances.silent
    logs = (1 - share) * np.log(by_precedent + _FLOOR) + share * np.log(np.add(by_model, _FLOOR))
    chances = dict(zip(READINGS, softmax(logs).tolist(), strict=True))
    reading, rival, _ = ranked(chances, _CONTRADICTION_WEIGHT)
    return Weighed(reading, rival, chances, look, overruled=False)


def is_close_call(weighed: Weighed, by_precedent: Floats, position: Position) -> bool:
    """Whether it is a pass whose chance, over all the readings that would pass, is too small."""
    passing = [each for each in READINGS if outcome_of(each, position) == "met"]
    chance = sum(weighed.chances[each] for each in passing)
    return weighed.reading in passing and (weighed.overruled or chance < _SAFE_PASS)
