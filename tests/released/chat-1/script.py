"""The model of the stored reviews, and what is done to them after they have been stored."""

import hashlib
import json
import re

from paraph.testing.models import ScriptedModel, tool_call

THREADS = ("contract", "dossier")
COMMENT = "Look at clause 5.2 again, and at who must return the papers."


def reply(messages):
    """It searches, notes a fact, cites a passage that it was not shown, and objects once."""
    brief = messages[1].content
    title = re.search(r"^Requirement: (.*)$", brief, re.MULTILINE)[1]
    first, *_, last = map(int, re.findall(r"^\[(\d+)\] ", brief, re.MULTILINE))
    if "The reading to attack" in brief:
        disputed = "eturn" in title and "attack: stated" in brief
        raised = [{"kind": "exception", "message": "A copy may be kept.", "passages": [last]}]
        return {"analysis": "Read.", "objections": raised * disputed}
    if len(messages) == 2 and "eturn" in title:
        return tool_call("update_working", field="facts", value=f"{title}: {last}", add=True)
    if len(messages) == 2 and "udit" in title:
        return tool_call("search_document", query="inspect the records")
    cited = 9999 if len(messages) == 2 and "law" in title else first
    reading = "contradicted" if "A copy may be kept." in brief else "stated"
    return {
        "rationale": "By its words.",
        "passages": [cited],
        "reading": reading,
        "confidence": 0.9,
    }


def model():
    return ScriptedModel(reply)


def revise(app, thread):
    app.decide(app.get(thread).gates[0].id, "revise", actor="ann", comment=COMMENT)
    return app.resume(thread)


def digests(prompts):
    """Return a digest of each prompt. They are sorted, because calls overlap."""
    texts = ([[message.type, message.content] for message in each] for each in prompts)
    return sorted(hashlib.sha256(json.dumps(each).encode()).hexdigest()[:16] for each in texts)
