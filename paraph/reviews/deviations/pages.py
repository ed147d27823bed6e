"""The approver's page, and the parts of a sign-off's page that are about deviations.

A condition's inputs are `field:conditions/N/text`, `/owner` and `/due`.
"""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from fastapi import APIRouter, Response

from paraph.errors import Conflict, Forbidden, InvalidInput
from paraph.gates.types import Gate
from paraph.hooks.display import Template, Viewer
from paraph.reviews import phrases
from paraph.reviews.corrections import Correction
from paraph.reviews.deviations import asking, telling, terms
from paraph.reviews.deviations.group import conditions_field
from paraph.reviews.deviations.hooks import badge_of, replacement_of
from paraph.reviews.deviations.types import DEVIATION, LIFE, Condition, Referral
from paraph.reviews.pages import TEMPLATES
from paraph.reviews.pages.marking import Mark, marked
from paraph.reviews.playbooks.schema import Requirement
from paraph.reviews.positions import approver_of
from paraph.reviews.state import Review
from paraph.toolkit.pages.callers import SignedIn
from paraph.toolkit.pages.rendering import download

router = APIRouter()

ASK = "refer"
"""The action of the button "Ask the approver"."""
_ROWS = range(10)
_PARTS = ("text", "owner", "due")


@router.get("/deviation/original")
def original_for_approver(caller: SignedIn, thread_id: str, name: str) -> Response:
    caller.view.summary(thread_id)
    return download(caller.app.deviations.original(thread_id, name), name)


def approvers_page(viewer: Viewer, gate: Gate) -> Template:
    referral = Referral.model_validate(gate.shows["referral"])
    finding, overruled = referral.finding, referral.overruled
    quoted = [(each, "breached") for each in (overruled.evidence if overruled else ())]
    quoted += [(each, finding.outcome) for each in finding.evidence]
    quoted += [(each, "related") for each in (*finding.related_quotes, *referral.other_passages)]
    sheets = []
    for pointer in referral.documents:
        own = ((quote, look) for quote, look in quoted if quote.document in (None, pointer.name))
        marks = [Mark(quote.start, quote.end, "quote", look) for quote, look in own]
        document = viewer.app.deviations.document(gate.thread_id, pointer.name)
        sheets.append((pointer, marked(document, marks)))
    later = replacement_of(viewer.app, gate)
    stands = gate.outcome == "approve" and not (later or gate.forked_from)
    values = {
        "replacement": later,
        "acceptance_stands": stands,
        "may_revoke": stands and _may_revoke(viewer, gate),
        "referral": referral,
        "phrases": phrases,
        "sheets": sheets,
        "sees_review": viewer.may_see(referral.review),
        **_for_conditions(viewer, gate),
    }
    return Template(TEMPLATES / "deviation.html", values)


def _may_revoke(viewer: Viewer, gate: Gate) -> bool:
    app = viewer.app
    with suppress(Conflict, Forbidden):
        plan = partial(asking.to_revoke, accepted=gate, by=viewer.actor)
        return bool(app._engine.database.run(app.tenant, plan, snapshot=True))
    return False


def at_sign_off(
    viewer: Viewer, gate: Gate, requirements: Mapping[str, Requirement]
) -> dict[str, Any] | None:
    """Return what a sign-off's page shows of deviations and conditions, or None in version 1."""
    if "proposed_conditions" not in gate.shows:
        return None
    roles = {name: approver_of(each, None) for name, each in requirements.items()}
    deviations = viewer.app.deviations.at(gate.id)
    return {
        "deviations": deviations,
        "unconfirmed": telling.unconfirmed_passes(
            Review.model_validate(gate.shows), requirements, deviations
        ),
        "unmet": [each for each in deviations if each.status != "accepted"],
        "askable": set() if gate.forked_from else {name for name in roles if roles[name]},
        "badge_of": badge_of,
        **_for_conditions(viewer, gate),
    }


def _for_conditions(viewer: Viewer, gate: Gate) -> dict[str, Any]:
    # Only those who see every run are given everyone's names. The others type the owner's.
    everyone = viewer.app.accounts.users() if viewer.sees_everything else []
    active = [user for user in everyone if not user.disabled]
    return {
        "conditions": _shown_conditions(gate),
        "rows": _ROWS,
        "owners": [*(u.name for u in active), *sorted({r for u in active for r in u.roles})],
    }


def _shown_conditions(gate: Gate) -> list[Condition]:
    return [Condition(**each) for each in gate.shows[conditions_field(gate)]]


def terms_of_approval(gate: Gate, typed: Mapping[str, str]) -> dict[str, Any]:
    """Read the approval's dialog as edits: its conditions, and at a deviation, the waiver's end."""
    if "proposed_conditions" not in gate.shows and gate.workflow != DEVIATION:
        return {}
    shown = _shown_conditions(gate)
    kept = [each for number, each in enumerate(shown) if not typed.get(f"drop:{number}")]
    rows = ([typed.get(f"field:conditions/{n}/{p}", "").strip() for p in _PARTS] for n in _ROWS)
    conditions = list(dict.fromkeys([*kept, *(terms.condition_of(*r) for r in rows if any(r))]))
    edits: dict[str, Any] = {} if conditions == shown else {conditions_field(gate): conditions}
    if gate.workflow == DEVIATION and gate.shows["referral"]["kind"] == "deviation":
        day, for_life = typed.get("field:until", "").strip(), typed.get("for-life")
        if bool(day) == bool(for_life):
            raise InvalidInput(
                "Give the waiver's last day, or tick that it is for the life of the contract"
                + (", but not both." if day else ".")
            )
        edits["until"] = LIFE if for_life else terms.end_in(day)
    return edits


def ask(
    viewer: Viewer,
    gate: Gate,
    corrections: Mapping[str, Correction],
    typed: Mapping[str, str],
    seen: int,
) -> dict[str, str]:
    """Ask the approvers, and return what was typed and has still to be sent."""
    again = [name for name in typed if name.startswith("again:")]
    viewer.app.deviations.ask(
        gate.thread_id,
        actor=viewer.actor,
        corrections=corrections,
        comment=typed.get(f"comment:{ASK}", "").strip(),
        again=[name.removeprefix("again:") for name in again],
        revision=seen,
    )
    recorded = (f"{part}:{name}" for name in corrections for part in ("reading", "reason", "span"))
    sent = {f"comment:{ASK}", *again, *recorded}
    return {name: text for name, text in typed.items() if name not in sent}
