"""`paraph.agreement`: propose the terms, have them confirmed, enter them, and keep the calendar.

The run waits for as long as the contract stands. It wakes when a date has passed or a person has
changed the entry, and each time brings the cases into line with the entry.
"""

from datetime import datetime
from functools import cache
from typing import Any

from langgraph.graph import END, START, StateGraph

from paraph.accounts.types import REVIEWER
from paraph.engine.cancelling import cancel_family
from paraph.engine.children import child_id, children_of
from paraph.errors import Conflict, InvalidInput
from paraph.gates.queries import gates
from paraph.nodes import ask, node_context, recorded, transaction, wait_for
from paraph.reviews.cases.queries import matters_of
from paraph.reviews.cases.types import CASE, Case, Matter
from paraph.reviews.register import answers, entering, notices, queries
from paraph.reviews.register.hooks import HOOKS
from paraph.reviews.register.proposals import propose
from paraph.reviews.register.state import CONFIRM, Agreement, CasePlan, Proposed, proposals_of
from paraph.reviews.register.terms import ContractTerms
from paraph.reviews.register.types import AGREEMENT, CHANGED, NOT_STATED
from paraph.reviews.state_parts import DocumentRef
from paraph.reviews.workflow.pinned import document_of
from paraph.runs.queries import runs
from paraph.state.sign_offs import Actor
from paraph.storage.database import Connection, Transaction
from paraph.workflows.workflow import Workflow


@recorded
def proposed_terms(documents: tuple[DocumentRef, ...], party: str | None) -> ContractTerms:
    """It is recorded so that a run still replays once the rules for proposing have improved."""
    return propose([document_of(each) for each in documents], party)


def _propose(state: Agreement) -> dict[str, Any]:
    terms = proposed_terms(state.documents, state.party)
    remarks = dict(terms.remarks)
    for name, term in proposals_of(state.review, terms).items():
        # Otherwise, confirming the same proposal again would quietly undo a correction.
        if (was := state.former.get(name)) and was != (str(term.value) if term else NOT_STATED):
            remarks[name] = f"Its entry has: {was}. {remarks.get(name, '')}".strip()
    return {"proposed": terms.model_copy(update={"remarks": remarks})}


def _question(state: Agreement) -> str:
    return f"Confirm the terms of {state.review.name} for the register"


def _enter(state: Agreement, connection: Connection) -> dict[str, Any]:
    context, confirmation = node_context(), state.confirmation
    run, tx = context.run, Transaction(connection, context.run.tenant)
    assert confirmation and state.proposed
    decision = [row.gate for row in gates.of_run(tx, run.id)][-1].decisions[-1]
    documents = cache(lambda: [document_of(each) for each in state.documents])
    proposals = proposals_of(state.review, state.proposed)
    try:
        values = answers.confirmed(
            proposals, confirmation.values, documents, decision.actor, decision.at
        )
        replaced = entering.enter(tx, run, state.review, values, separate=confirmation.separate)
    except (Conflict, InvalidInput) as error:  # Either comes before anything is written.
        return {"problem": str(error)}
    # In the same transaction, so that there is no moment with the cases of both versions.
    actor = Actor(name=decision.actor, identified_by=decision.identified_by)
    reason = f"Its entry was replaced by that of thread '{state.review.thread_id}'."
    for each in replaced:
        if each.status in runs.UNFINISHED:
            cancel_family(tx, context.engine, each, actor, reason)
    return {"problem": None}


def _plan(state: Agreement, connection: Connection) -> dict[str, Any]:
    """Bring the stored entry up to today, and compare its cases with those that it calls for."""
    run = node_context().run
    tx = Transaction(connection, run.tenant)
    runs.get(tx, run.id, lock=True)
    row, today = queries.of_run(tx, run.id), queries.today(tx)
    if row is None:  # The run was erased just now, so this will not commit.
        return {}
    cases = matters_of(tx, [run.thread_id])
    if ending := notices.ending_by_notice(row.entry, cases):
        entry = entering.with_ending(row.entry, ending).as_of(today)
        queries.write(tx, run.id, entry, "ended", ending.by)
    elif (entry := row.entry.as_of(today)) != row.entry:
        queries.write(tx, run.id, entry, "rolled")
    wanted = {(m.kind, m.due): m for m in notices.matters_for(entry, today, state.notice_days)}
    withdrawn = state.withdrawn
    withdraw = []
    for case in (each for each in cases if each.thread_id not in withdrawn):
        if _stands_for(case, wanted.get((case.kind, case.due))):
            del wanted[case.kind, case.due]
        elif case.status != "closed":
            withdraw.append(case.thread_id)
    first = len(children_of(tx, run.thread_id, CASE)) + 1
    plan = CasePlan(
        withdraw=tuple(withdraw),
        reason="The contract was marked as ended." if entry.ending else "The entry was corrected.",
        start={
            child_id(run.thread_id, matter.kind, number): matter
            for number, matter in enumerate(wanted.values(), first)
        },
        wake=notices.next_change(entry, today),
        finished=entry.status != "current",
    )
    return {"plan": plan, "withdrawn": (*withdrawn, *withdraw)}


def _stands_for(case: Case, matter: Matter | None) -> bool:
    """A case that has yet to open is also replaced when only its words are out of date."""
    if matter is None:
        return False
    return case.status != "pending" or (case.title, case.detail) == (matter.title, matter.detail)


async def _keep_cases(state: Agreement) -> None:
    context, plan = node_context(), state.plan or CasePlan()
    for thread_id, matter in plan.start.items():
        await context.start_child(CASE, matter, thread_id=thread_id)
    for thread_id in plan.withdraw:
        await context.cancel_child(thread_id, reason=plan.reason)


def _after_entering(state: Agreement) -> str:
    return CONFIRM if state.problem else "check_dates"


def _after_cases(state: Agreement) -> str:
    """A what-if has no plan, as it skips transactions."""
    return "wait" if state.plan and not state.plan.finished else END


def _wake(state: Agreement) -> datetime | None:
    return state.plan.wake if state.plan else None


_graph = StateGraph(Agreement)
_graph.add_node("propose", _propose)
_graph.add_node(
    CONFIRM,
    ask(
        _question,
        show=list(Proposed.model_fields),
        into="confirmation",
        then="enter",
        role=lambda state: state.review.role or REVIEWER,
    ),
)
_graph.add_node("enter", transaction(_enter, after=None))
_graph.add_node("check_dates", transaction(_plan, after=None))
_graph.add_node("keep_cases", _keep_cases)
_graph.add_node(
    "wait", wait_for(CHANGED, then="check_dates", timeout=_wake, on_timeout="check_dates")
)
_graph.add_edge(START, "propose")
_graph.add_edge("propose", CONFIRM)
_graph.add_conditional_edges("enter", _after_entering, [CONFIRM, "check_dates"])
_graph.add_edge("check_dates", "keep_cases")
_graph.add_conditional_edges("keep_cases", _after_cases, ["wait", END])

AGREEMENTS = Workflow(AGREEMENT, _graph, hooks=HOOKS, traced=False)
