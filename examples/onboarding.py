"""Onboarding a customer, which takes weeks, and reviewing them a year later.

    python examples/onboarding.py     a demonstration on a throw-away database, whose clock it moves

The customer is screened, asked for a passport and reminded twice. A maker and a different checker
approve, a cooling-off period passes, and an account and a card are opened. If the card is refused
or the case is cancelled with `--undo`, the account is closed again. The register is invented, and
a file stands in for the bank's systems. To work the case in the queue instead, serve it with
`PARAPH_WORKFLOWS=examples.onboarding:workflow,examples.onboarding:review`.
"""

import json
from datetime import timedelta
from typing import Any, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command
from pydantic import BaseModel, Field

from paraph import Paraph, Run, Workflow
from paraph.nodes import NotSent, approval, current, effect, recorded, sleep, undo, wait_for
from paraph.settings import load_settings
from paraph.state import SignOff

DAY = timedelta(days=1)
REMINDERS, LARGEST_CARD_LIMIT = 2, 1_000_000
REGISTER = {"Minister Vale": ["Politically exposed person"]}


class Passport(BaseModel):
    number: str = Field(min_length=6)
    country: str = Field(pattern="^[A-Z]{2}$")


class Customer(BaseModel):
    name: str
    limit: int = Field(gt=0)
    hits: list[str] = []
    requests: int = 0
    passport: Passport | None = None
    scans: list[str] = []
    prepared: SignOff | None = None
    account: str | None = None
    outcome: Literal["open", "onboarded", "lapsed", "rolled back"] = "open"


def bank(key: str, did: str, **details: Any) -> None:
    """The bank's systems. They ignore a key that they have seen."""
    home = load_settings().home
    home.mkdir(parents=True, exist_ok=True)
    with (home / "bank.jsonl").open("a+") as journal:
        journal.seek(0)
        if all(json.loads(line)["key"] != key for line in journal):
            journal.write(json.dumps({"key": key, "did": did, **details}) + "\n")


@recorded
def look_up(name: str) -> list[str]:
    return REGISTER.get(name, [])


def screen(customer: Customer) -> dict[str, Any]:
    return {"hits": look_up(customer.name)}


def request_passport(customer: Customer, key: str) -> dict[str, Any]:
    bank(key, "reminder" if customer.requests else "request", reply_to=current().thread_id)
    return {"requests": customer.requests + 1}


def chase(customer: Customer) -> Command[Literal["request", "lapse"]]:
    return Command(goto="request" if customer.requests <= REMINDERS else "lapse")


def open_account(customer: Customer, key: str) -> dict[str, Any]:
    account = f"AC-{key[:8]}"
    bank(key, "open", account=account, name=customer.name)
    return {"account": account}


def close_account(customer: Customer, key: str) -> dict[str, Any]:
    bank(key, "close", account=customer.account)
    return {"account": None, "outcome": "rolled back"}


def issue_card(customer: Customer, key: str) -> dict[str, Any]:
    if customer.limit > LARGEST_CARD_LIMIT:
        raise NotSent("the card scheme allows no such limit")
    bank(key, "card", account=customer.account)
    return {"outcome": "onboarded"}


def schedule_review(customer: Customer, key: str) -> None:
    """The review is a case of its own. Its thread id makes a second attempt change nothing."""
    run = current()
    assert customer.prepared is not None
    with Paraph([review], tenant=run.tenant) as app:
        app.submit(
            review.name,
            {"name": customer.name, "limit": customer.limit, "account": customer.account},
            thread_id=f"{run.thread_id}-review",
            labels=run.labels,
            at=customer.prepared.decisions[-1].at + 365 * DAY,
        )


def onboarding() -> Workflow:
    shown = ["name", "limit", "hits", "passport", "scans"]
    graph = StateGraph(Customer)
    graph.add_node(screen)
    graph.add_node("request", effect(request_passport, after=None, idempotent=True))
    graph.add_node(
        "wait",
        wait_for(
            "passport",
            into="passport",
            attachments_into="scans",
            role="portal",
            then="maker",
            timeout=10 * DAY,
            on_timeout="chase",
        ),
    )
    graph.add_node(chase)
    graph.add_node("lapse", lambda customer: {"outcome": "lapsed"})
    graph.add_node(
        "maker",
        approval(
            show=shown,
            approve="checker",
            role="analyst",
            into="prepared",
            due=3 * DAY,
            remind_before=DAY,
            on_due="lapse",
        ),
    )
    graph.add_node(
        "checker",
        approval(
            show=shown,
            approve="cool_off",
            role=lambda it: "mlro" if it.hits or it.limit > 100_000 else "lead",
            distinct_from=["maker"],
            valid_for=30 * DAY,
        ),
    )
    graph.add_node("cool_off", sleep(2 * DAY, then="open"))
    signed = {"after": ["maker", "checker"], "idempotent": True}
    graph.add_node("open", effect(open_account, undo=close_account, **signed))
    graph.add_node(
        "card",
        effect(issue_card, unsigned="account", **signed),
        error_handler=lambda customer: Command(goto="roll_back"),
        destinations=("roll_back",),
    )
    graph.add_node("roll_back", undo())
    graph.add_node("schedule_review", effect(schedule_review, after=None, idempotent=True))
    graph.add_edge(START, "screen")
    for edge in ("screen request", "request wait", "open card", "card schedule_review"):
        graph.add_edge(*edge.split())
    return Workflow("onboarding", graph)


def yearly_review() -> Workflow:
    graph = StateGraph(Customer)
    graph.add_node(screen)
    graph.add_node(
        "keep", approval(show=["name", "limit", "hits", "account"], approve=END, role="analyst")
    )
    graph.add_edge(START, "screen")
    graph.add_edge("screen", "keep")
    return Workflow("customer-review", graph)


workflow, review = onboarding(), yearly_review()


def tell(when: str, run: Run) -> Run:
    waits = [wait.described() for wait in run.waits]
    gates = [f"'{gate.node}' waits for the role {gate.role}." for gate in run.gates]
    print(f"{when:22}", *waits, *gates, *([] if waits or gates else [f"It is {run.status}."]))
    return run


def main() -> None:
    import os
    import tempfile

    from paraph.testing import Server

    with Server() as server, server.database() as database, tempfile.TemporaryDirectory() as home:
        os.environ |= {"PARAPH_DATABASE_URL": database.url, "PARAPH_HOME": home}
        with Paraph([workflow, review]) as app:
            given, labels = {"name": "Minister Vale", "limit": 50_000}, {"customer": "C-104"}
            tell("Started", app.start("onboarding", given, thread_id="case-7", labels=labels))
            database.advance(days=11)
            tell("Reminded", app.resume("case-7"))
            passport = {"number": "P1234567", "country": "IE"}
            app.signal("case-7", "passport", passport, actor="portal", attachments=[b"%PDF"])
            run = tell("The passport came", app.resume("case-7"))
            for officer in ("ann", "mo"):
                app.decide(run.gates[0].id, "approve", actor=officer)
                run = tell(f"{officer} approved", app.resume("case-7"))
            database.advance(days=2)
            tell("Two days later", app.resume("case-7"))
            tell("Its review", app.get("case-7-review"))
            database.advance(days=365)
            tell("A year later", app.resume("case-7-review"))


if __name__ == "__main__":
    main()
