"""A stand-in for a model that reviews contracts, in batches or one question at a time."""

import json
import re

from paraph.memory import rank
from paraph.models import count_tokens
from tests.models.server import Say

PASSAGE = re.compile(r"^\[(\d+)\] (.*)$", re.MULTILINE)
AGREED = {"analysis": "It holds.", "objections": []}


def ids_in(prompt):
    """Return the ids of a batch's questions. A single question has none."""
    return re.findall(r"^Id: (.*)$", prompt, re.MULTILINE)


def is_for_the_critic(prompt):
    return "The reading to attack" in prompt


def by_overlap(prompt):
    """Read a statement as stated by the passage that shares most words with it. Never object."""
    passages = PASSAGE.findall(prompt)

    def answer(statement):
        if is_for_the_critic(prompt):
            return AGREED
        best = rank(statement, [text for _, text in passages], limit=1)
        cited = [int(passages[index][0]) for index, score in best if score > 5]
        reading = "stated" if cited else "absent"
        return {"rationale": "By its words.", "passages": cited, "reading": reading} | {
            "confidence": 0.5
        }

    answers = [answer(each) for each in re.findall(r"^Statement: (.*)$", prompt, re.MULTILINE)]
    if ids := ids_in(prompt):
        return {"answers": [{"id": name} | each for name, each in zip(ids, answers, strict=True)]}
    return answers[0]


def text_of(body):
    """Return the messages of a request to a provider as one text."""
    parts = [body.get("system", ""), *(message["content"] for message in body["messages"])]
    return "\n".join(
        part if isinstance(part, str) else "\n".join(block["text"] for block in part)
        for part in parts
    )


def served(body):
    return Say(by_overlap(text_of(body)))


def tokens_in(body):
    """Count all that a provider would bill as input: messages, tools and an enforced schema."""
    extras = [body.get(name) for name in ("tools", "response_format", "output_config", "format")]
    return count_tokens(text_of(body)) + sum(count_tokens(json.dumps(x)) for x in extras if x)
