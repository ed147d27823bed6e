from datetime import UTC, datetime

import pytest

from paraph.gates.history import DecisionHistory, votes_at
from paraph.gates.remarks import edited_drafts, particulars
from paraph.gates.types import Gate
from paraph.runs.types import Event, RunSummary
from paraph.state.sign_offs import Decision

NOW = datetime(2026, 3, 2, tzinfo=UTC)
EDIT = {"amount": 2}


def cast(actor, action="approve", revision=1, edits=None):
    place = {"gate_id": "g", "node": "sign", "identified_by": "assertion", "at": NOW}
    return Decision(actor=actor, action=action, revision=revision, edits=edits or {}, **place)


def gate(status, outcome, *decisions, revision=1, node="sign"):
    fields = {"id": "g", "node": node, "kind": "approval", "quorum": 2, "revision": revision}
    return Gate.model_construct(status=status, outcome=outcome, decisions=decisions, **fields)


def history(status, *gates, forked_from=None):
    cancelled = Event(seq=1, kind="run.cancelled", at=NOW, content={"actor": {"name": "sam"}})
    run = RunSummary.model_construct(status=status, forked_from=forked_from)
    return DecisionHistory(run, gates, [cancelled] if status == "cancelled" else [])


SENT_BACK = gate("decided", "revise", cast("ann", "revise"))
APPROVED = gate("decided", "approve", cast("ann"), cast("bob"))


@pytest.mark.parametrize(
    ("status", "gates", "summary", "signature"),
    [
        ("waiting", [gate("open", None)], "", None),
        ("cancelled", [gate("withdrawn", None)], "Cancelled by sam", None),
        (
            "cancelled",
            [SENT_BACK, gate("withdrawn", None)],
            "Sent back by ann, then cancelled by sam",
            None,
        ),
        (
            "waiting",
            [SENT_BACK, gate("open", None)],
            "Sent back by ann, then waiting for a new decision",
            None,
        ),
        ("failed", [SENT_BACK], "Sent back by ann, then the run failed", None),
        (
            "done",
            [SENT_BACK, APPROVED],
            "Sent back by ann, then approved by ann and bob",
            "approve",
        ),
        ("cancelled", [APPROVED], "Approved by ann and bob, then cancelled by sam", "approve"),
        (
            "done",
            [gate("decided", "reject", cast("ann"), cast("bob", "reject"))],
            "Rejected by bob (earlier approved by ann)",
            "reject",
        ),
        (
            "done",
            [gate("decided", "reject", cast("ann"), cast("bob", "reject", 2, EDIT), revision=2)],
            "Rejected by bob",
            "reject",
        ),
        (
            "queued",
            [gate("decided", "revise", cast("ann"), cast("bob", "revise"))],
            "Sent back by bob (earlier approved by ann)",
            None,
        ),
        (
            "waiting",
            [gate("open", None, cast("ann"))],
            "Waiting with 1 of 2 approvals, from ann",
            None,
        ),
        (
            "cancelled",
            [gate("withdrawn", None, cast("ann"))],
            "Withdrawn with only 1 of 2 approvals, from ann, then cancelled by sam",
            None,
        ),
        (
            "queued",
            [gate("superseded", "approve", cast("ann"), cast("bob"))],
            "A superseded gate was approved by ann and bob",
            None,
        ),
        ("running", [gate("decided", "approve", cast("ann"), node="budget")], "", None),
    ],
)
def test_the_summary_tells_only_what_was_decided(status, gates, summary, signature):
    told = history(status, *gates)
    signed = told.signature("sign")
    assert (told.summary("sign"), signed and signed.action) == (summary, signature)


def test_a_what_if_signs_nothing():
    told = history("done", APPROVED, forked_from="source")
    assert told.signature("sign") is None and not any(map(told.counts, told.votes))
    assert told.summary("sign") == "In a what-if, which signs nothing: approved by ann and bob"


@pytest.mark.parametrize(
    ("decisions", "revision", "reasons"),
    [
        ([cast("ann"), cast("bob", revision=2, edits=EDIT)], 2, ["later_edit", None]),
        ([cast(n, revision=r, edits=EDIT) for n, r in ("a2", "b3")], 3, ["later_edit", None]),
        ([cast("ann"), cast("bob", revision=2, edits=EDIT)], 3, ["later_edit", "beyond_role"]),
        ([cast("ann", revision=2, edits=EDIT), cast("bob", revision=3)], 3, ["beyond_role", None]),
        ([cast(n, revision=r, edits=EDIT) for n, r in ("a2", "b4")], 4, ["beyond_role", None]),
    ],
)
def test_a_void_vote_has_its_reason(decisions, revision, reasons):
    votes = votes_at(gate("open", None, *decisions, revision=revision))
    assert [vote.void for vote in votes] == reasons


@pytest.mark.parametrize("status", ["withdrawn", "superseded"])
def test_a_vote_goes_with_its_gate(status):
    assert [vote.void for vote in votes_at(gate(status, None, cast("ann")))] == [status]


def test_an_edited_draft_is_known_by_its_status_or_by_the_decisions():
    draft = {"value": 900, "objections": [], "round": 1, "status": "agreed"}
    edit = cast("ann", edits={"offer": draft})
    assert edited_drafts({"offer": draft | {"status": "edited"}, "amount": 1}, []) == ["offer"]
    assert edited_drafts({"offer": draft}, [edit]) == ["offer"]
    assert edited_drafts({"offer": draft | {"value": 50}}, [edit]) == []
    assert edited_drafts({"offer": draft}, [edit, cast("bob", "revise")]) == []


@pytest.mark.parametrize(
    ("kind", "content", "words"),
    [
        ("run.traced", {"to": ["a.example", "b.example"]}, "Traces go to a.example, b.example."),
        (
            "gate.terms_changed",
            {"role": "cfo", "quorum": 2},
            "The gate now needs 2 approvals from the role cfo.",
        ),
        ("gate.terms_changed", {"role": None, "quorum": 1}, "The gate now needs 1 approval."),
        ("run.traced", None, None),
    ],
)
def test_an_event_with_no_comment_is_put_in_words(kind, content, words):
    assert particulars(Event(seq=1, kind=kind, at=NOW, content=content)) == words
