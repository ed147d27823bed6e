"""The input tokens of one contract's review by a chat model, with its critic and no redraft.

python -m benchmarks.whole_text ../shared/data/commercial/dev.jsonl.gz

It takes the contracts nearest to 12,000 tokens, and counts what a server on loopback receives from
the real client. That server reads by word overlap, so this says nothing of any model's accuracy.
"""

import argparse
import os
from pathlib import Path
from statistics import mean

from benchmarks.harness import scratch_database
from paraph import Paraph
from paraph.models import count_tokens
from paraph.playbooks import load_playbook
from paraph.reviews.reviewers.labelled import read_labelled
from tests.models.server import ScriptedServer
from tests.support.chat_readers import served, text_of, tokens_in

PLAYBOOKS = ("nda", "commercial", "gdpr-dpa", "gdpr-notice", "hipaa-baa")
TOKENS = 12_000


def measure(app, server, text, playbook):
    """Return the calls, their tokens, the contract's tokens, and whether the first held it all."""
    server.requests.clear()
    run = app.reviews.start(
        text.encode(), name="contract.txt", playbook=playbook, model="openai:mock", force=True
    )
    assert run.status == "waiting", run.error
    document, first = app.reviews.document(run.thread_id), text_of(server.requests[0])
    passages = (document.text[each.start : each.end] for each in document.passages)
    whole = all(" ".join(passage.split()) in first for passage in passages)
    return len(server.requests), sum(map(tokens_in, server.requests)), tokens_of(text), whole


def tokens_of(text):
    """Count without the runs of spaces that lay out some contracts, as they are never sent."""
    return count_tokens(" ".join(text.split()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--documents", type=int, default=3)
    options = parser.parse_args()
    texts = [
        each.document.text for each in read_labelled(options.data, load_playbook("commercial"))
    ]
    texts = sorted(texts, key=lambda text: abs(tokens_of(text) - TOKENS))[: options.documents]
    print("The contracts' tokens:", ", ".join(f"{tokens_of(text):,}" for text in texts))
    with ScriptedServer(served) as server, scratch_database():
        os.environ |= server.environment
        os.environ |= {"PARAPH_MEMORY_EMBEDDINGS": "none", "PARAPH_REVIEW_ENTAILMENT": "none"}
        for title, more in ("Default", {}), ("8,000", {"PARAPH_MODELS_PROMPT_TOKENS": "8000"}):
            os.environ |= more
            print(f"\n{title} prompt_tokens\nplaybook     asked  calls  mean tokens  times  whole")
            with Paraph() as app:
                for name in PLAYBOOKS:
                    asked = sum(not each.check for each in load_playbook(name).requirements)
                    rows = [measure(app, server, text, name) for text in texts]
                    calls, sent, own, whole = zip(*rows, strict=True)
                    worst = max(a / b for a, b in zip(sent, own, strict=True))
                    print(
                        f"{name:12}{asked:6}{max(calls):7}{mean(sent):13,.0f}{worst:7.2f}"
                        f"{sum(whole):4}/{len(whole)}"
                    )


if __name__ == "__main__":
    main()
