"""A gate's page, and all that can be done on it. The runtime says who may do what."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any, cast

from fastapi import APIRouter, Request, Response

from paraph.accounts.types import ADMIN, same_person
from paraph.errors import Conflict, Forbidden, InvalidInput
from paraph.gates import authority
from paraph.gates.history import DecisionHistory, votes_at
from paraph.gates.remarks import EDITED, edited_drafts, is_draft
from paraph.gates.types import Gate
from paraph.history import differences
from paraph.office.briefs import Brief
from paraph.reviews import is_sign_off
from paraph.state.sign_offs import Action
from paraph.web.callers import Caller, SignedIn
from paraph.web.pages import fields, reviewing
from paraph.web.pages.queue import Place, line_of
from paraph.web.pages.rendering import Typed, render, see

router = APIRouter()

_REFUSALS = {Conflict: 409, Forbidden: 403, InvalidInput: 422}
_NOT_DRAFTED = ("csrf", "revision", "action", "to")


@router.get("/gates/{gate_id}")
def gate_page(
    request: Request, caller: SignedIn, gate_id: str, place: Place, done: str | None = None
) -> Response:
    gate = caller.gate(gate_id)
    draft = caller.office.draft(gate.id, actor=caller.actor)
    typed, seen = (draft.fields, draft.revision) if draft else ({}, gate.revision)
    return _page(request, caller, gate, vars(place), typed, seen, done=done)


@router.post("/gates/{gate_id}/draft", status_code=204)
def save_draft(caller: SignedIn, gate_id: str, form: Typed) -> None:
    _keep(caller, caller.gate(gate_id), _drafted(form), _revision(form))


@router.post("/gates/{gate_id}")
def act(request: Request, caller: SignedIn, gate_id: str, place: Place, form: Typed) -> Response:
    """Whatever is refused comes back as the same page, with the reason and all that was typed."""
    gate, action = caller.gate(gate_id), form.get("action", "")
    typed, seen = _drafted(form), _revision(form)
    if _part_in(caller, gate):
        _keep(caller, gate, typed, seen)
    try:
        if action in ("claim", "release", "reassign", "discard"):
            _arrange(caller, gate, action, form.get("to", ""))
            return see(f"/gates/{gate.id}", **vars(place))
        if action in ("ask", "reply"):
            say = caller.app.gates.ask if action == "ask" else caller.app.gates.reply
            say(gate.id, typed.get(f"comment:{action}", ""), actor=caller.actor)
            del typed[f"comment:{action}"]
            _keep(caller, gate, typed, seen)
        else:
            _decide(caller, gate, cast(Action, action), typed, seen)
            _keep(caller, gate, {}, seen)
    except tuple(_REFUSALS) as error:
        return _page(request, caller, caller.gate(gate.id), vars(place), typed, seen, error)
    return see("/next", **vars(place), after=gate.id, done=gate.id)


def _arrange(caller: Caller, gate: Gate, action: str, to: str) -> None:
    gates = caller.app.gates
    if action == "discard":
        _keep(caller, gate, {}, gate.revision)
    elif action == "reassign":
        gates.reassign(gate.id, to, actor=caller.actor)
    else:
        (gates.claim if action == "claim" else gates.release)(gate.id, actor=caller.actor)


def _decide(
    caller: Caller, gate: Gate, action: Action, typed: Mapping[str, str], seen: int
) -> None:
    comment, edits, answer = typed.get(f"comment:{action}", "").strip(), {}, None
    if gate.status == "open" and gate.revision == seen:  # else the runtime tells of the conflict
        if action == "revise" and not comment:
            raise InvalidInput("Sending it back needs instructions. Say what should change.")
        if is_sign_off(gate):
            edits = reviewing.edits(caller, gate, typed)
        else:
            inputs = _inputs(gate, caller.office.brief(gate.id))
            edits = {n: field.read(typed) for n, field in inputs.items() if field.touched(typed)}
    if gate.kind != "approval":
        answer = {"answer": edits.get("answer"), "confirm": edits or None}.get(action)
        edits = {}
    caller.app.decide(
        gate.id,
        action,
        actor=caller.actor,
        comment=comment,
        edits=edits,
        answer=answer,
        revision=seen,
    )


def _inputs(gate: Gate, brief: Brief) -> dict[str, fields.Field]:
    """An approval's editable fields, a question's answer, or what an effect may have returned."""
    if gate.kind == "question":
        schema = gate.answer_schema or {"type": "string"}
        return {"answer": fields.field_of("answer", schema, None)}
    names = gate.editable if gate.kind == "approval" else brief.schemas
    shown = gate.shows if gate.kind == "approval" else {}
    return {name: fields.field_of(name, brief.schemas.get(name), shown.get(name)) for name in names}


def _page(
    request: Request,
    caller: Caller,
    gate: Gate,
    place: dict[str, Any],
    typed: Mapping[str, str],
    seen: int,
    error: Exception | None = None,
    done: str | None = None,
) -> Response:
    app, user, is_open = caller.app, caller.user, gate.status == "open"
    edits = caller.office.edits(gate.id) if gate.revision > 1 else []
    history = caller.office.decisions(gate.thread_id)
    may_decide = is_open and authority.may_decide(user, gate)
    held = gate.claimed_by is not None and not same_person(gate.claimed_by, user.name)
    own = same_person(user.name, gate.submitter)
    may_reassign = is_open and (user.has(ADMIN) or (may_decide and not held))
    page: dict[str, Any] = {
        "gate": gate,
        "line": line_of(gate),
        "votes": votes_at(gate),
        "place": place,
        "seen": seen,
        "problem": error and str(error),
        "conflict": isinstance(error, Conflict),
        "done": done and line_of(caller.gate(done)),
        "notices": app.retention.notices(gate.thread_id),
        "may_decide": may_decide,
        "held": held,
        "own": own,
        "may_reply": is_open and gate.asked and own,
        "unsent": [each for each in typed.items() if each[0].startswith(("comment:", "reason:"))],
        "may_reassign": may_reassign,
        "deciders": [
            each.name
            for each in (app.accounts.users() if may_reassign else ())
            if authority.may_decide(each, gate) and each.name != gate.claimed_by
        ],
        "roles": authority.roles_for(gate),
    }
    if is_sign_off(gate):
        rereads = list(reviewing.rereads(edits))
        # Whoever accepted a finding has not accepted what someone has made of it since.
        moved = {f"reading:{each.after.id}" for each in rereads if each.edit.revision > seen}
        typed = {k: v for k, v in typed.items() if not (k in moved and v == "accept")}
        page |= reviewing.context(caller, gate, history, typed if is_open else {})
        page["rereads"] = rereads
    else:
        brief = caller.office.brief(gate.id)
        page |= {
            "brief": brief,
            "inputs": _inputs(gate, brief) if may_decide else {},
            "edits": [
                (edit, list(differences(_editable(edit.before), _editable(edit.after))))
                for edit in edits
            ],
            "is_draft": is_draft,
            "edited": dict.fromkeys(_edited_drafts(gate, history), EDITED),
        }
    code = next((code for kind, code in _REFUSALS.items() if isinstance(error, kind)), 200)
    return render(request, "review" if is_sign_off(gate) else "gate", code, typed=typed, **page)


def _editable(values: Mapping[str, Any]) -> dict[str, Any]:
    """What a person can edit: of a draft, its value and not its status."""
    return {name: {"value": it["value"]} if is_draft(it) else it for name, it in values.items()}


def _edited_drafts(gate: Gate, history: DecisionHistory) -> list[str]:
    """Those that were changed at this gate, or came to it changed."""
    earlier = takewhile(lambda each: each.id != gate.id, history.gates)
    before = [decision for each in earlier for decision in each.decisions]
    here = [name for each in gate.decisions for name in each.edits if is_draft(gate.shows[name])]
    return [*edited_drafts(gate.shows, before), *here]


def _part_in(caller: Caller, gate: Gate) -> bool:
    user = caller.user
    return authority.may_decide(user, gate) or same_person(user.name, gate.submitter)


def _keep(caller: Caller, gate: Gate, typed: Mapping[str, str], seen: int) -> None:
    caller.office.save_draft(gate.id, typed, revision=seen, actor=caller.actor)


def _drafted(form: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in fields.changed(form).items() if name not in _NOT_DRAFTED}


def _revision(form: Mapping[str, str]) -> int:
    given = form.get("revision", "")
    if not (given.isascii() and given.isdigit() and len(given) < 10):
        raise InvalidInput("The form does not say which revision it showed. Reload the page.")
    return int(given)
