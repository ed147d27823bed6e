"""A form that nobody has touched makes no edit, and shows what will be sent."""

from datetime import date
from enum import IntEnum

import pytest
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.tools import tool
from pydantic import BaseModel

from paraph.tools import effect_tool
from tests.agents.kit import agent, flow, task


class Priority(IntEnum):
    HIGH = 1
    LOW = 2


class Part(BaseModel):
    urgent: bool


@tool
def close(
    wipe: bool,
    notify: bool | None,
    priority: Priority,
    on: date,
    until: date,
    count: int,
    note: str,
    parts: list[Part],
) -> str:
    """Close an account."""
    return "closed"


GIVEN = {"wipe": "false", "notify": 0, "priority": "2", "on": "2027-03-01T00:00:00"}
GIVEN |= {"until": "2027-04-01", "count": "3\n", "note": "a\x00b\rc", "parts": [{"urgent": "no"}]}
SHOWN = {
    "field:wipe": '"false" (as given)',
    "field:notify": "0 (as given)",
    "field:priority": '"2" (as given)',
    "field:on": "2027-03-01T00:00:00",
    "field:until": "2027-04-01",
    "field:count": '"3\\n"',
    "field:note": '"a\\u0000b\\rc"',
    "field:parts/0/urgent": '"no" (as given)',
    "field:parts/1/urgent": "",
}
READ = "all => all.map(it => [it.name, it.selectedOptions?.[0].text ?? it.value])"


@pytest.mark.parametrize("declared", [True, False])
def test_arguments_that_fit_only_by_coercion(serve, visit, declared, tmp_path):
    asks = [] if declared else [HumanInTheLoopMiddleware({"close": True})]
    tools = [effect_tool(close) if declared else close]
    served = serve(flow(agent(tools, [("close", GIVEN)], middleware=asks)), worker=False)
    (gate,) = served.app.start("flow", task(), thread_id="t", actor="sam").gates
    page = visit(served, "rita", f"/gates/{gate.id}")
    page.locator("details.edit").evaluate_all("all => all.forEach(it => it.open = true)")
    page.screenshot(path=tmp_path / "untouched.png", full_page=True)
    assert dict(page.locator("[name^='field:']").evaluate_all(READ)) == SHOWN
    page.get_by_role("button", name="Approve", exact=True).click()
    page.get_by_role("button", name="Sign and approve").click()
    page.wait_for_url(lambda url: "/gates/" not in url)
    decided = served.app.gates.get(gate.id)
    assert (decided.outcome, decided.decisions[0].edits) == ("approve", {})
