"""Legal, privacy and security each sign for a new vendor: `python examples/sign_offs.py`.

            ┌─ legal ────┐
    START ──┼─ privacy ──┼── onboard
            └─ security ─┘

The three decide in any order. One rejection withdraws the other gates, and nothing is onboarded.
"""

from langgraph.graph import END, START, StateGraph
from psycopg import Connection
from pydantic import BaseModel

from paraph import Paraph, Workflow
from paraph.nodes import approval, transaction

# What each department is shown, and so signs for.
DEPARTMENTS = {"legal": "terms", "privacy": "personal_data", "security": "access"}


class Vendor(BaseModel):
    name: str
    terms: str
    personal_data: list[str]
    access: str
    number: int | None = None


def onboard(vendor: Vendor, connection: Connection) -> dict[str, int]:
    connection.execute("create table if not exists public.vendors (id serial, name text)")
    ((number,),) = connection.execute(
        "insert into public.vendors (name) values (%s) returning id", (vendor.name,)
    )
    return {"number": number}


graph = StateGraph(Vendor)
for department, field in DEPARTMENTS.items():
    gate = approval(show=["name", field], role=department, approve="onboard", reject=END)
    graph.add_node(department, gate)
    graph.add_edge(START, department)
graph.add_node("onboard", transaction(onboard, after=list(DEPARTMENTS)))
workflow = Workflow("vendor", graph, version=1)


if __name__ == "__main__":
    vendor = {
        "name": "Parcel Post",
        "terms": "12 months, then 30 days' notice",
        "personal_data": ["name", "address"],
        "access": "the orders API, read-only",
    }
    with Paraph(workflows=[workflow], tenant="examples") as app:
        run = app.start("vendor", vendor, actor="buyer")
        for gate in reversed(run.gates):
            app.decide(gate.id, "approve", actor=f"{gate.role} officer")
            run = app.resume(run.thread_id)
            print(f"Signed by {gate.role}. Still open: {[each.node for each in run.gates]}")
        print(f"The run is {run.status}: vendor {run.state.number}")
