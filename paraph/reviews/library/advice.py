"""What an editor is told of a valid draft: how it differs, and what it may not mean to do."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches, unified_diff
from typing import Any

from pydantic import BaseModel

from paraph.reviews.library.types import ListedPlaybook
from paraph.reviews.playbooks.schema import Playbook
from paraph.reviews.reviewers.weights import Weights, advice_on, method_for
from paraph.reviews.workflow.findings import first_few
from paraph.state.text import one_line

_SHOWN_IN_FULL = 40
"""A longer value is only said to have changed. The text's own difference has its words."""


def difference(before: str, after: str) -> tuple[str, ...]:
    lines = unified_diff(before.splitlines(), after.splitlines(), lineterm="", n=2)
    return tuple(lines)[2:]  # The first two would name files.


def changes(before: Playbook, after: Playbook) -> Iterator[str]:
    """Compare the resolved playbooks, so that what changed in a parent shows too."""
    if own := _differing(before, after, skip=("facts", "requirements", "name")):
        yield f"The playbook: {own}."
    for key, noun in (("facts", "fact"), ("requirements", "requirement")):
        old, new = ({each.id: each for each in getattr(one, key)} for one in (before, after))
        for name, item in new.items():
            if name not in old:
                yield f"The {noun} {name!r} is new."
            elif differing := _differing(old[name], item):
                yield f"The {noun} {name!r}: {differing}."
        yield from (f"The {noun} {name!r} is removed." for name in old if name not in new)


def _differing(before: BaseModel, after: BaseModel, skip: Collection[str] = ()) -> str:
    pairs = ((key, getattr(before, key), new) for key, new in after if key not in skip)
    return "; ".join(_changed(key, old, new) for key, old, new in pairs if old != new)


def _changed(key: str, old: Any, new: Any) -> str:
    if isinstance(new, bool):
        return f"{key} is now {'yes' if new else 'no'}"
    if not (old and new):
        return f"{key} {'added' if new else 'removed'}"
    if isinstance(new, BaseModel):
        return f"in its {key}, {_differing(old, new)}"
    if isinstance(new, str) and max(len(old), len(new)) <= _SHOWN_IN_FULL:
        return f"{key} changed from {old!r} to {new!r}"
    return f"{key} changed"


def about_approvers(playbook: Playbook, held: Collection[str]) -> Iterator[str]:
    """`held` are the roles of the active users."""
    needed: dict[str, dict[str, None]] = {}
    for requirement in playbook.requirements:
        for role in (requirement.approver, *(each.approver for each in requirement.fallbacks)):
            if role and role not in held:
                needed.setdefault(role, {})[repr(requirement.id)] = None
    for role, requirements in needed.items():
        close = get_close_matches(role.lower(), held, n=1)
        advice = f"Did you mean {close[0]!r}?" if close else "An administrator can grant it."
        named = first_few(list(requirements), 5)
        yield (
            f"Nobody holds the role {role!r}, so a deviation from {named} "
            f"would wait in nobody's queue. {advice}"
        )


def about_precedent(
    draft: Playbook, weights: Weights, earlier: tuple[Playbook, Weights] | None
) -> Iterator[str]:
    """Name what the built-in reviewer can read today and would not, then give the usual advice."""
    lost = []
    if earlier:
        read = [each for each in earlier[0].requirements if earlier[1].precedent_for(each)]
        known = {each.id for each in read} | {each.statement for each in read}
        unread = (r for r in draft.requirements if method_for(r, weights) == "passages only")
        lost = [each.id for each in unread if known & {each.id, each.statement}]
    for name in lost:
        yield (
            f"{name!r} loses its precedent, so the built-in reviewer would leave its reading to a "
            "person. Precedent goes with a requirement's id and statement, and what was learned "
            "from your reviews also with the playbook's name."
        )
    told = tuple(f"{name!r} has " for name in lost)
    yield from (each for each in advice_on(draft, weights) if not each.startswith(told))


def about_quotes(playbook: Playbook) -> Iterator[str]:
    """A word processor curls quotes, and YAML then keeps them as part of the value."""
    for requirement in playbook.requirements:
        wordings = [requirement.suggested_wording, *(f.wording for f in requirement.fallbacks)]
        for value in (requirement.title, requirement.statement, requirement.comment, *wordings):
            if value[:1] + value[-1:] in ("“”", "‘’") and value.count(value[0]) == 1:
                yield (
                    f"In {requirement.id!r}, the curly quotes around {one_line(value, 40)} are "
                    "part of the text. Retype them as straight ones if they are not meant to be."
                )


def about_replacing(draft: Playbook, listed: ListedPlaybook | None) -> Iterator[str]:
    if not (listed and (current := listed.playbook)):
        return
    if listed.origin != "published":
        other = "your file" if listed.origin == "file" else "the built-in playbook"
        yield f"Once it is published, it takes the place of {other} named {draft.name!r}."
    if current.version == draft.version and current.digest != draft.digest:
        yield (
            f"Its 'version' is still {draft.version!r}. Reports name a playbook by that, so "
            "change it to tell this one from the last."
        )
