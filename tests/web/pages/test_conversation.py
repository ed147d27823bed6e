"""Which messages of an agent's requests make up the conversation on its run's page."""

import pytest
from langgraph.graph import MessagesState

from paraph.web.pages.conversation import conversation
from tests.agents.kit import RETRY, flow, line, script, start, task

SAID = ["Shall I?", "yes", "no", "yes"]


def texts(app):
    return [each.message.text for each in conversation(app.transcripts.calls("t"))]


@pytest.mark.parametrize("kept", [100, 2, 1], ids=["whole", "trimmed", "no history"])
def test_a_message_that_is_said_again_is_shown_again(open_app, kept):
    def chat(state):
        return {
            "messages": [script("ok").invoke([("system", "Help."), *state["messages"][-kept:]])]
        }

    app = open_app(flow(line(MessagesState, chat)))
    start(app, task(SAID[0]))
    for text in SAID[1:]:
        app.follow_up("t", task(text), actor="analyst")
    assert texts(app) == ["Help.", *(each for text in SAID for each in (text, "ok"))]


def test_a_message_that_is_only_sent_again_is_shown_once(open_app):
    errors = [OSError("The line dropped.")]
    model = script(lambda messages: errors.pop() if errors else "ok")

    def chat(state):
        return {"messages": [model.invoke(state["messages"]) for _ in range(2)]}

    app = open_app(flow(line(MessagesState, ("chat", chat, RETRY))))
    start(app)
    app.follow_up("t", task(), actor="analyst")
    assert texts(app) == ["Go.", "ok", "ok"] * 2
