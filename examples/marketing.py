"""An advert that a principal must approve before it is used: `python examples/marketing.py`.

    draft → check → principal → publish
      ↑       │         │
      └───────┴─────────┘  objections, or a principal's instructions

Plain functions play the generator and the critic, so it needs no key. A chat model can take the
place of either: `generator("openai:MODEL", prompt="Write an advert.", ...)`.
"""

from datetime import timedelta

from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel

from paraph import Paraph, Workflow
from paraph.nodes import approval, critic, effect, generator
from paraph.settings import load_settings
from paraph.state import Draft

WARNING = "You may get back less than you put in."


class Campaign(BaseModel):
    product: str
    advert: Draft[str] = Draft()
    page: str | None = None


def write(campaign: Campaign, last: Draft[str]) -> str:
    if last.objections:
        return f"The {campaign.product} aims for steady growth. {WARNING}"
    return f"The {campaign.product} gives guaranteed growth."


def challenge(campaign: Campaign, advert: str) -> list[str]:
    faults = {
        "It promises a return.": "guarantee" in advert.lower(),
        "It lacks the risk warning.": WARNING not in advert,
    }
    return [fault for fault, found in faults.items() if found]


def publish(campaign: Campaign, key: str) -> dict[str, str]:
    """A folder stands in for the web site. The key names the page, so twice is the same as once."""
    assert campaign.advert.value
    page = load_settings().home / "adverts" / f"{key}.txt"
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(campaign.advert.value)
    return {"page": str(page)}


graph = StateGraph(Campaign)
graph.add_node("draft", generator(write, reads="product", into="advert"))
graph.add_node(
    "check", critic(challenge, reads="product", of="advert", revise="draft", then="principal")
)
graph.add_node(
    "principal",
    approval(
        show=["product", "advert"],
        title=lambda shown: f"Advert for the {shown.product}",
        role="principal",
        due=timedelta(days=2),
        escalate_to="head-of-compliance",
        approve="publish",
        reject=END,
        revise="draft",
    ),
)
graph.add_node("publish", effect(publish, after="principal", idempotent=True))
graph.add_edge(START, "draft")
graph.add_edge("draft", "check")
workflow = Workflow("marketing", graph, version=1)


if __name__ == "__main__":
    with Paraph(workflows=[workflow], tenant="examples") as app:
        run = app.start("marketing", {"product": "Harbour Fund"}, actor="copywriter")
        print(
            f"Round {run.state.advert.round}, {run.state.advert.status}: {run.state.advert.value}"
        )
        app.decide(run.gates[0].id, "approve", actor="principal")
        run = app.resume(run.thread_id)
        print(f"The run is {run.status}: {run.state.page}")
