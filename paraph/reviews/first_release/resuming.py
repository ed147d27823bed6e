"""Whether a review that is started again is the one that the first release began.

The built-in playbooks, the shipped weights and every reviewer's identity have changed since, so
the same call no longer gives the same input.
"""

from collections.abc import Sequence
from dataclasses import replace

from paraph.models.messages import Identity
from paraph.models.model import Model
from paraph.reviews.playbooks.loading import builtin_names, load_playbook
from paraph.reviews.playbooks.schema import Playbook, Requirement
from paraph.reviews.reviewer_selection import ChosenReviewer
from paraph.reviews.reviewers import Weights
from paraph.reviews.state_parts import ReviewerRef
from paraph.reviews.workflow.pinned import Reader

_REWORDED = {"guidance", "examples", "suggested_wording", "whose"}
_REPOSITIONED = {"within-privacy-rule"}


def is_same_playbook(pinned: Playbook, given: Playbook) -> bool:
    """Whether all that differs is what has changed in a built-in playbook, or is inherited so."""
    shipped = [load_playbook(name) for name in builtin_names()]
    before, now = ({each.id: each for each in it.requirements} for it in (pinned, given))
    # A playbook that extends another inherits its description, and has a version of its own.
    inherited = {"description"} if any(given.description == s.description for s in shipped) else ()
    may_differ = {"requirements", *inherited, *(["version"] if given in shipped else ())}
    built_in = [requirement for each in shipped for requirement in each.requirements]
    return (
        _differences(pinned, given) <= may_differ
        and [name for name in now if name in before] == list(before)
        and all(_is_inherited(before.get(name), each, built_in) for name, each in now.items())
    )


def _is_inherited(
    old: Requirement | None, new: Requirement, built_in: Sequence[Requirement]
) -> bool:
    if old is None:
        return new in built_in
    changed = _differences(old, new)
    allowed = _REWORDED | ({"position"} if new.id in _REPOSITIONED else set())
    sources = (each for each in built_in if each.id == new.id)
    is_theirs = any(changed.isdisjoint(_differences(new, source)) for source in sources)
    return not changed or (changed <= allowed and is_theirs)


def _differences(one: Playbook | Requirement, other: Playbook | Requirement) -> set[str]:
    return {name for name, value in one if value != getattr(other, name)}


def as_pinned(
    chosen: ChosenReviewer, weights: Weights | None, pinned: ReviewerRef, read: Reader
) -> ChosenReviewer | None:
    """Return the chosen reviewer as the thread has pinned it, or None if it is another.

    `weights` are those that the caller gave. The default ones stand for whichever it began with.
    """
    if not (chosen.models and pinned.generator and pinned.critic):
        both_builtin = chosen.models is None and pinned.generator is None
        same = both_builtin and (weights is None or weights.digest == pinned.weights_sha256)
        return replace(chosen, pointer=pinned) if same else None
    models = []
    for model, pointer in zip(chosen.models, (pinned.generator, pinned.critic), strict=True):
        identity = Identity.model_validate_json(read(pointer.sha256))
        if (identity.name, identity.endpoint) != (model.identity.name, model.identity.endpoint):
            return None
        models.append(Model(identity, model.settings, model.given))
    return replace(chosen, pointer=pinned, models=(models[0], models[1]))
