"""examples/loan.py as it was when these runs began."""

import hashlib
from pathlib import Path

from langgraph.graph import END, START, StateGraph
from psycopg import Connection
from pydantic import BaseModel, PositiveInt

from paraph import Workflow
from paraph.nodes import approval, ask, critic, effect, generator, recorded, transaction, validation
from paraph.settings import load_settings
from paraph.state import Draft

LENDING_LIMIT = 50_000


class Application(BaseModel):
    applicant: str
    amount: PositiveInt


class Advice(BaseModel):
    amount: PositiveInt
    months: PositiveInt
    score: int


class Loan(BaseModel):
    application: Application
    income: PositiveInt | None = None
    advice: Draft[Advice] = Draft()
    booking: int | None = None
    payment: str | None = None


@recorded  # a node that runs again after a crash gets the same score, without a second enquiry
def credit_score(applicant: str) -> int:
    """Stands in for a credit bureau."""
    return 600 + hashlib.sha256(applicant.encode()).digest()[0]


def underwrite(loan: Loan, last: Draft[Advice]) -> Advice:
    """The generator: offer what was asked for, then give way to each objection."""
    if last.value is None:
        score = credit_score(loan.application.applicant)
        return Advice(amount=loan.application.amount, months=24, score=score)
    if any(objection.by == "validation" for objection in last.objections):
        return last.value.model_copy(update={"amount": LENDING_LIMIT})
    return last.value.model_copy(update={"months": last.value.months * 2})


def within_limits(loan: Loan, advice: Advice) -> str | None:
    if advice.amount > LENDING_LIMIT:
        return f"We lend at most {LENDING_LIMIT:,}."
    return None


def affordable(loan: Loan, advice: Advice) -> str | None:
    """The critic. It is handed the income and the advice, and nothing else."""
    if advice.amount / advice.months > (loan.income or 0) / 3:
        return "The instalments take more than a third of the income."
    return None


def book(loan: Loan, connection: Connection) -> dict[str, int]:
    """Commits together with the record that it ran, so a loan is booked exactly once."""
    assert loan.advice.value
    connection.execute(
        "create table if not exists public.loans (id serial, applicant text, amount integer)"
    )
    ((booking,),) = connection.execute(
        "insert into public.loans (applicant, amount) values (%s, %s) returning id",
        (loan.application.applicant, loan.advice.value.amount),
    )
    return {"booking": booking}


def bank() -> Path:
    """A file stands in for a bank that pays whenever it is told to, twice if told twice."""
    home = load_settings().home
    home.mkdir(parents=True, exist_ok=True)
    return home / "loan-payments.txt"


def pay(loan: Loan, key: str) -> dict[str, str]:
    assert loan.advice.value
    with bank().open("a") as payments:
        print(key, loan.advice.value.amount, file=payments)
    return {"payment": key}


def find_payment(loan: Loan, key: str) -> dict[str, str] | None:
    """After a crash in mid-payment, look before asking a person."""
    return {"payment": key} if bank().exists() and key in bank().read_text() else None


graph = StateGraph(Loan)
graph.add_node("income", ask("Verified monthly income?", into="income", then="draft"))
graph.add_node("draft", generator(underwrite, reads=["application"], into="advice"))
graph.add_node("limits", validation(within_limits, of="advice", passed="check", failed="draft"))
graph.add_node(
    "check", critic(affordable, reads=["income"], of="advice", revise="draft", then="sign_off")
)
graph.add_node(
    "sign_off",
    approval(
        show=["application", "income", "advice"],
        role="credit",
        quorum=2,
        approve="book",
        reject=END,
        revise="draft",
    ),
)
graph.add_node("book", transaction(book, after="sign_off"))
graph.add_node("pay", effect(pay, after="sign_off", check=find_payment))
graph.add_edge(START, "income")
graph.add_edge("draft", "limits")
graph.add_edge("book", "pay")
workflow = Workflow("loan", graph, version=1)
