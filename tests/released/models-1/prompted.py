"""A user's workflow whose nodes ask models, and the replies that they get."""

from langchain_core.tools import tool
from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel

from paraph import Workflow
from paraph.models import consult
from paraph.nodes import approval, critic, generator
from paraph.state import Draft
from paraph.testing.models import ScriptedModel
from tests.models.server import Say

ADDRESS = "http://models.invalid"
"""The address that the run has stored. The clients are pointed at the scripted server instead."""
ENVIRONMENT = {f"PARAPH_MODELS_{name}_URL": ADDRESS for name in ("ANTHROPIC", "OLLAMA")}

COUNTING = [Say(ending="cut_off")] * 3
DRAFTING = [
    *(Say(calls=[("page", {"number": number})], thinks=True) for number in range(4)),
    Say("Not JSON.", thinks=True),
    Say({"text": "Capital is at risk."}, thinks=True),
]
"""With the signatures these outgrow the prompt, so results and then whole turns are dropped."""


class Advert(BaseModel):
    text: str


class Campaign(BaseModel):
    topic: str
    counted: str = ""
    advert: Draft[Advert] = Draft()


@tool
def page(number: int) -> str:
    """Read a page."""
    return f"page{number} " + "word " * 900


async def count(state: Campaign):
    return {"counted": str(await consult("ollama:m", int, system="Count."))}


draft = generator("anthropic:m", prompt="Write.", reads="topic", into="advert", tools=[page])
checker = ScriptedModel({"objections": []})

graph = StateGraph(Campaign)
graph.add_node("count", count)
graph.add_node("draft", draft)
graph.add_node("check", critic(checker, reads="topic", of="advert", revise="draft", then="sign"))
graph.add_node("sign", approval(show="advert", approve=END, revise="draft"))
graph.add_edge(START, "count")
graph.add_edge("count", "draft")
graph.add_edge("draft", "check")
workflow = Workflow("campaign", graph, version=1)
