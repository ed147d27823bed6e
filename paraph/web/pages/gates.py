"""A gate's page, and all that can be done on it. The engine says who may do what."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any, cast

from fastapi import APIRouter, Request, Response

from paraph.accounts.types import ADMIN, same_person
from paraph.errors import Conflict, Forbidden, InvalidInput
from paraph.gates import authority
from paraph.gates.drafts import GateDrafts
from paraph.gates.history import DecisionHistory, Edit, edits_at, votes_at
from paraph.gates.kinds import KINDS
from paraph.gates.queries.gates import GateRow, require_gate
from paraph.gates.remarks import EDITED, drafts_at, edited_drafts, is_draft
from paraph.gates.types import Gate
from paraph.history import Change, differences
from paraph.state.sign_offs import Action
from paraph.toolkit.pages.callers import Caller, SignedIn, database_of
from paraph.toolkit.pages.rendering import Attached, Typed, render, see
from paraph.web.api.disclosure import shown_attachments
from paraph.web.pages import call_by_call, fields
from paraph.web.pages.briefs import Brief, brief_of
from paraph.web.pages.queue import Place, has_lapsed, with_line
from paraph.web.problems import status_of

router = APIRouter()

_NOT_DRAFTED = ("csrf", "revision", "action", "to")


@router.get("/gates/{gate_id}")
def gate_page(
    request: Request, caller: SignedIn, gate_id: str, place: Place, done: str | None = None
) -> Response:
    gate = caller.gate(gate_id)
    draft = _drafts(caller).find(gate.id, actor=caller.actor)
    typed, seen = (draft.fields, draft.revision) if draft else ({}, gate.revision)
    return _page(request, caller, gate, vars(place), typed, seen, done=done)


@router.post("/gates/{gate_id}/draft", status_code=204)
def save_draft(caller: SignedIn, gate_id: str, form: Typed) -> None:
    _keep(caller, caller.gate(gate_id), _drafted(form), _revision(form))


@router.post("/gates/{gate_id}")
def act(
    request: Request, caller: SignedIn, gate_id: str, place: Place, form: Typed, attached: Attached
) -> Response:
    """Whatever is refused comes back as the same page, with the reason and all that was typed."""
    gate, action = caller.gate(gate_id), form.get("action", "")
    typed, seen = _drafted(form), _revision(form)
    files = attached.get(f"files:{action}", [])
    # Someone who was barred while they wrote keeps their draft.
    has_the_role = authority.may_decide(caller.user, gate.model_copy(update={"barred": ()}))
    if has_the_role or caller.submitted(gate):
        _keep(caller, gate, typed, seen)
    try:
        left = caller.display(gate.workflow).gate_action(caller, gate, typed, action, seen)
        if left is not None:
            _keep(caller, gate, left, caller.gate(gate.id).revision)
            return see(f"/gates/{gate.id}", **vars(place))
        if action in ("claim", "release", "reassign", "discard"):
            _arrange(caller, gate, action, form.get("to", ""))
            return see(f"/gates/{gate.id}", **vars(place))
        if action in ("ask", "reply"):
            say = caller.app.gates.ask if action == "ask" else caller.app.gates.reply
            say(gate.id, typed.get(f"comment:{action}", ""), actor=caller.actor)
            del typed[f"comment:{action}"]
            _keep(caller, gate, typed, seen)
        else:
            _decide(caller, gate, cast(Action, action), typed, seen, files)
            _keep(caller, gate, {}, seen)
    except (Conflict, Forbidden, InvalidInput) as error:
        gate = caller.gate(gate.id)
        return _page(request, caller, gate, vars(place), typed, seen, error, files_lost=len(files))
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
    caller: Caller,
    gate: Gate,
    action: Action,
    typed: Mapping[str, str],
    seen: int,
    files: Sequence[bytes],
) -> None:
    comment, edits, answer = typed.get(f"comment:{action}", "").strip(), {}, None
    form, hooks = _StandardForm(caller, gate), caller.display(gate.workflow)
    accepted: Sequence[str] = ()
    if _takes_decisions(gate) and gate.revision == seen:  # Otherwise `decide` raises Conflict.
        if action == "revise" and not comment:
            raise InvalidInput("Sending it back needs instructions. Say what should change.")
        own = hooks.gate_edits(caller, gate, typed)
        edits = form.read(typed) if own is None else own
        edits = edits | hooks.dialog_edits(caller, gate, typed, action)
        accepted = hooks.gate_accepted(caller, gate, typed, action)
    else:
        with suppress(InvalidInput):  # The same form again must be seen as the same decision.
            accepted = hooks.gate_accepted(caller, gate, typed, action)
    if KINDS[gate.kind].form != "edits":
        answer = {"answer": edits.get("answer"), "confirm": edits or None}.get(action)
        edits = {}
    elif action == "answer" and (use := form.row.rules.tool_use) and use.answers:
        answer, edits = call_by_call.answer_of(use, gate.shows, edits, typed), {}
    caller.app.decide(
        gate.id,
        action,
        actor=caller.actor,
        comment=comment,
        edits=edits,
        answer=answer,
        revision=seen,
        attachments=files,
        accept=accepted,
    )


def _takes_decisions(gate: Gate) -> bool:
    return gate.status == "open" and not has_lapsed(gate)


@dataclass
class _StandardForm:
    """What `gate.html` shows. Each part is made on first use, since another template may not."""

    caller: Caller
    gate: Gate

    @cached_property
    def brief(self) -> Brief:
        return brief_of(self.caller.app, self.gate)

    @cached_property
    def row(self) -> GateRow:
        app = self.caller.app
        return database_of(app).run(app.tenant, lambda tx: require_gate(tx, self.gate.id))

    @cached_property
    def drafts(self) -> list[str]:
        """The shown fields that are drafts. A hidden field's stand-in is plain data."""
        return [name for name in drafts_at(self.row) if name not in self.hidden]

    @cached_property
    def hidden(self) -> Mapping[str, Any]:
        return self.caller.hidden_fields(self.gate.workflow)

    def calls(self) -> list[call_by_call.CallChoice]:
        return call_by_call.choices(self.row.rules.tool_use)

    def inputs(self) -> dict[str, fields.Field]:
        """Return the editable fields, a question's answer, or what an effect may have returned."""
        gate, form = self.gate, KINDS[self.gate.kind].form
        if form == "answer":
            schema = gate.answer_schema or {"type": "string"}
            return {"answer": fields.field_of("answer", schema, None)}
        schemas = self.brief.schemas
        if form == "result":
            return {name: fields.field_of(name, schema, None) for name, schema in schemas.items()}
        names = [name for name in gate.editable if name not in self.hidden]
        return {
            n: fields.field_of(n, schemas.get(n), gate.shows.get(n), is_draft=n in self.drafts)
            for n in names
        }

    def read(self, typed: Mapping[str, str]) -> dict[str, Any]:
        return {n: field.read(typed) for n, field in self.inputs().items() if field.touched(typed)}

    def changes(self, edit: Edit) -> list[Change]:
        """Of a draft, compare only the value, which is what a person can edit."""
        before, after = (
            {
                n: {"value": v["value"]} if n in self.drafts and is_draft(v) else v
                for n, v in values.items()
            }
            for values in (edit.before, edit.after)
        )
        return [each for each in differences(before, after) if each.path[0] not in self.hidden]


def _digests_in(value: Any) -> list[str]:
    """Return a field's items if they all look like the digests of attachments."""
    items = value if isinstance(value, list) else [value]
    return items if all(isinstance(each, str) and len(each) == 64 for each in items) else []


def _page(
    request: Request,
    caller: Caller,
    gate: Gate,
    place: dict[str, Any],
    typed: Mapping[str, str],
    seen: int,
    error: Exception | None = None,
    done: str | None = None,
    files_lost: int = 0,
) -> Response:
    app, user, is_open = caller.app, caller.user, _takes_decisions(gate)
    hooks, history = caller.display(gate.workflow), caller.history(gate.thread_id)
    shown, form = caller.shown_gate(gate), _StandardForm(caller, gate)
    may_decide = is_open and authority.may_decide(user, gate)
    held = gate.claimed_by is not None and not same_person(gate.claimed_by, user.name)
    own = caller.submitted(gate)
    may_reassign = is_open and (user.has(ADMIN) or (may_decide and not held))
    waits_since = not is_open and history.run.status == "waiting"
    may_reply = is_open and gate.asked and own
    # What has no input on this page any more is shown as text, so that it can be copied.
    unsent = {} if may_decide else dict(typed)
    if may_reply:
        unsent.pop("comment:reply", None)
    digests = {name: found for name, value in shown.shows.items() if (found := _digests_in(value))}
    has_files = digests or any(decision.attachments for decision in gate.decisions)
    downloadable = shown_attachments(caller, gate.thread_id) if has_files else set()
    page: dict[str, Any] = {
        "gate": shown,
        "kind": KINDS[gate.kind],
        "line": hooks.queue_line(gate),
        "votes": votes_at(shown),
        "form": form,
        "edits": [edit for edit in edits_at(history, gate.id) if edit.revision <= gate.revision],
        "edited": dict.fromkeys(_edited_drafts(shown, form.drafts, history), EDITED),
        "is_draft": is_draft,
        "typed": typed,
        "place": place,
        "seen": seen,
        "problem": error and str(error),
        "conflict": isinstance(error, Conflict),
        "done": done and with_line(caller, caller.gate(done)),
        "notices": app.retention.notices(gate.thread_id),
        "waits": app.get(gate.thread_id).waits if waits_since else [],
        "may_decide": may_decide,
        "held": held,
        "own": own,
        "may_reply": may_reply,
        "expired": gate.status == "expired" or has_lapsed(gate),
        "barred": is_open and authority.is_barred(user.name, gate),
        "unsent": fields.titled(unsent),
        "downloadable": downloadable,
        "files_in": {name: each for name, each in digests.items() if downloadable.issuperset(each)},
        "files_lost": files_lost,
        "may_reassign": may_reassign,
        "deciders": [
            each.name
            for each in (app.accounts.users() if may_reassign else ())
            if authority.may_decide(each, gate) and each.name != gate.claimed_by
        ],
        "roles": authority.roles_for(gate),
    }
    template = hooks.gate_page(caller, gate, history, typed, seen) or "gate"
    return render(request, template, status_of(error), **page)


def _edited_drafts(gate: Gate, drafts: list[str], history: DecisionHistory) -> list[str]:
    """Return the names of the drafts that were changed at this gate, or came to it changed."""
    earlier = takewhile(lambda each: each.id != gate.id, history.gates)
    before = [decision for each in earlier for decision in each.decisions]
    here = [name for each in gate.decisions for name in each.edits]
    return [name for name in (*edited_drafts(gate.shows, before), *here) if name in drafts]


def _drafts(caller: Caller) -> GateDrafts:
    return GateDrafts(caller.app._engine.database, caller.app.tenant)


def _keep(caller: Caller, gate: Gate, typed: Mapping[str, str], seen: int) -> None:
    _drafts(caller).save(gate.id, typed, revision=seen, actor=caller.actor)


def _drafted(form: Mapping[str, str]) -> dict[str, str]:
    return {name: text for name, text in fields.changed(form).items() if name not in _NOT_DRAFTED}


def _revision(form: Mapping[str, str]) -> int:
    given = form.get("revision", "")
    if not (given.isascii() and given.isdigit() and len(given) < 10):
        raise InvalidInput("The form does not say which revision it showed. Reload the page.")
    return int(given)
