"""An agent screens a customer, and files a report once two officers approve it.

    python examples/investigation.py                  a demonstration, with no model and no key
    python examples/investigation.py openai:MODEL     with any model that `init_chat_model` knows

It needs `pip install langchain`. The registers here are invented, and a folder stands in for the
authority that takes the report. To decide in the queue instead, serve it with
`PARAPH_WORKFLOWS=examples.investigation:workflow` and a model's name in `INVESTIGATION_MODEL`.
"""

import json
import os
import sys
from collections.abc import Sequence
from typing import Any, Literal

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult

from paraph import Paraph, Workflow
from paraph.nodes import current
from paraph.settings import load_settings
from paraph.tools import effect_tool, recorded_tool

WATCH_LIST = {"Harbour Lane Trading": "Its director is under an asset freeze."}
PAYMENTS = {"Harbour Lane Trading": [9900, 9800, 9950, 9700], "Birch Bakery": [120, 340]}
INSTRUCTIONS = (
    "You investigate a bank's customers. Screen the customer and read their recent cash deposits. "
    "File a report only if you find grounds for suspicion. Then say what you found and did."
)


@recorded_tool
def screen(customer: str) -> str:
    """Look a customer up on the watch list."""
    return WATCH_LIST.get(customer, "Not listed.")


@recorded_tool
def cash_deposits(customer: str) -> list[int]:
    """List a customer's cash deposits of the last week."""
    return PAYMENTS.get(customer, [])


def file_report(
    customer: str, grounds: str, urgency: Literal["routine", "urgent"] = "routine"
) -> str:
    """File a suspicious activity report with the authority."""
    report = load_settings().home / "filed" / f"{current().key}.json"
    report.parent.mkdir(parents=True, exist_ok=True)
    report.write_text(json.dumps({"customer": customer, "grounds": grounds, "urgency": urgency}))
    return f"Filed as {report.stem[:8]}, {urgency}."


def investigation(model: BaseChatModel | str) -> Workflow:
    filing = effect_tool(
        file_report,
        role="officer",
        quorum=2,
        editable=["grounds", "urgency"],
        title=lambda call: f"File a report on {call.customer}",
    )
    agent = create_agent(model, [screen, cash_deposits, filing], system_prompt=INSTRUCTIONS)
    return Workflow("investigation", agent)


class Demonstration(BaseChatModel):
    """This is no model. It makes a fixed round of calls, so that the example runs with no key."""

    @property
    def _llm_type(self) -> str:
        return "scripted"

    def bind_tools(self, tools: Sequence[Any], **options: Any) -> "Demonstration":
        return self

    def _generate(self, messages: list[BaseMessage], *args: Any, **options: Any) -> ChatResult:
        asked = next(each.text for each in messages if each.type == "human")
        customer = {"customer": asked.removeprefix("Investigate ").removesuffix(".")}
        found = {each.name: each.text for each in messages if each.type == "tool"}
        calls, text = [], found.get("file_report", "There are no grounds for a report.")
        if not found:
            calls = [("screen", customer), ("cash_deposits", customer)]
        elif "file_report" not in found and found["screen"] != "Not listed.":
            grounds = f"{found['screen']} Cash deposits this week: {found['cash_deposits']}."
            calls = [("file_report", customer | {"grounds": grounds})]
        reply = AIMessage(
            "" if calls else f"(Demonstration, not a model) {text}",
            tool_calls=[{"id": name, "name": name, "args": given} for name, given in calls],
        )
        return ChatResult(generations=[ChatGeneration(message=reply)])


workflow = investigation(os.environ.get("INVESTIGATION_MODEL") or Demonstration())


def main(model: str | None) -> None:
    if not model:
        print("DEMONSTRATION: a fixed script stands in for the model. Name a model to use one.")
    with Paraph([investigation(model) if model else workflow], tenant="examples") as app:
        task = {"messages": [{"role": "user", "content": "Investigate Harbour Lane Trading."}]}
        run = app.start("investigation", task, actor="analyst")
        while run.status == "waiting" and (gate := run.gates[0]).kind == "approval":
            officer = f"officer {len(gate.votes) + 1}"
            print(f"{gate.title}: {gate.shows}")
            print(f"This script approves as '{officer}'. It takes {gate.quorum} approvals.")
            app.decide(gate.id, "approve", actor=officer)
            run = app.resume(run.thread_id)
        for call in app.history.tool_calls(run.thread_id):
            print(f"Called {call.tool}: {call.result}")
        print(f"The run is {run.status}: {run.error or run.output['messages'][-1].text}")
        print(app.replay(run.thread_id).message)


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else os.environ.get("INVESTIGATION_MODEL"))
