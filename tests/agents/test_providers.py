"""The providers' own clients, against a server on loopback that speaks their protocols."""

import pytest
from langchain.agents import create_agent
from langchain.agents.structured_output import ProviderStrategy
from langchain_anthropic import ChatAnthropic
from langchain_ollama import ChatOllama
from langchain_openai import ChatOpenAI
from langgraph.graph import MessagesState

from paraph.tools import effect_tool
from tests.agents.kit import SCREEN, WIRE, acts, flow, line, said, screen, start, wire
from tests.agents.patterns.agents import Risk
from tests.models.server import TOKENS_IN, Fail, Say, ScriptedServer
from tests.support.graphs import decide

KEY = {"api_key": "sk-test-secret", "max_retries": 0}
CLIENTS = {
    "openai": lambda url: ChatOpenAI(model="m", base_url=f"{url}/v1", **KEY),
    "anthropic": lambda url: ChatAnthropic(model="m", base_url=url, **KEY),
    "ollama": lambda url: ChatOllama(model="m", base_url=url),
}
pytestmark = pytest.mark.filterwarnings(
    "ignore::ResourceWarning"
)  # The clients keep their sockets.


@pytest.mark.parametrize("provider", CLIENTS)
def test_an_agent_pauses_resumes_and_replays(open_app, sql, provider):
    with ScriptedServer(Say(calls=[SCREEN]), Say("Paying.", calls=[WIRE]), Say("Paid.")) as server:
        made = create_agent(CLIENTS[provider](server.url), [screen, effect_tool(wire)])
        app = open_app(flow(made, "invoke"))
        start(app)
        assert said(decide(app)) == "Paid."
        assert app.replay("t").identical
        assert (len(server.requests), len(acts())) == (3, 2)
    assert app.transcripts.usage("t").input_tokens == 3 * TOKENS_IN
    assert app.transcripts.calls("t")[2].request.model.name == f"{provider}:m"
    assert "sk-test" not in str(sql("select request, result from paraph.ledger"))


def test_structured_output_and_a_providers_error_replay(open_app):
    with ScriptedServer(Fail(429), Say({"level": "low", "score": 1})) as server:
        model = CLIENTS["openai"](server.url)
        typed = model.with_structured_output(Risk).with_retry(wait_exponential_jitter=False)
        made = create_agent(model, [], response_format=ProviderStrategy(Risk))

        def assess(state):
            return {
                "messages": [
                    typed.invoke("Hi").level + made.invoke(state)["structured_response"].level
                ]
            }

        app = open_app(flow(line(MessagesState, assess)))
        assert said(start(app)) == "lowlow"
        assert (app.replay("t").identical, len(server.requests)) == (True, 3)
