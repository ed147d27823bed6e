"""examples/sign_offs.py as it was when these runs began."""

from langgraph.graph import END, START, StateGraph
from psycopg import Connection
from pydantic import BaseModel

from paraph import Workflow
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
