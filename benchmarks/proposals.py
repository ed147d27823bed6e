"""Count the register's proposals on labelled contracts, and hold their quotes against the labels.

python -m benchmarks.proposals LABELS.jsonl.gz [--list]

The labels mark clauses, and give no values. `--list` prints each value with its quote, to be read.
"""

import gzip
import json
import sys
from collections import Counter

from paraph.reviews.documents.reading import from_text
from paraph.reviews.register.proposals import propose

LABELS = {"governing_law": "governing-law", "renewal": "renewal", "cap": "liability-cap"}


def main(labelled: str, *options: str) -> None:
    proposed, in_clause, stated = Counter(), Counter(), Counter()
    with gzip.open(labelled, "rt") as lines:
        contracts = [json.loads(line) for line in lines]
    for number, contract in enumerate(contracts):
        for name, term in propose([from_text(contract["text"], contract["name"])]):
            spans = contract["labels"].get(LABELS.get(name), {}).get("evidence", [])
            stated[name] += bool(spans)
            if not term or name == "remarks":
                continue
            quote = term.evidence[0]
            proposed[name] += 1
            in_clause[name] += any(start < quote.end and quote.start < end for start, end in spans)
            if "--list" in options:
                print(
                    number, name, term.value, term.working, " ".join(quote.quote.split()), sep="\t"
                )
    print(f"{len(contracts)} contracts")
    for name, count in proposed.items():
        against = f", {in_clause[name]} in one of the {stated[name]} labelled clauses"
        print(f"{name}: {count} proposed{against if name in LABELS else ''}")


if __name__ == "__main__":
    main(*sys.argv[1:])
