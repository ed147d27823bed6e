"""The readers and the splitter against ContractNLI's published text and spans."""

import gzip
import json
import re
from collections import Counter
from pathlib import Path

import pytest

from paraph.reviews.documents.passages import split
from tests.reviews.documents.samples import read

NDA = Path(__file__).parents[4] / "shared" / "data" / "nda"

pytestmark = pytest.mark.skipif(not NDA.is_dir(), reason="../shared/data/nda is absent")


def labelled(part):
    with gzip.open(NDA / f"{part}.jsonl.gz") as file:
        return [json.loads(line) for line in file]


def word_triples(text):
    words = re.findall(r"[a-z0-9]+", text.lower())
    return Counter(zip(words, words[1:], words[2:], strict=False))


def test_every_original_file_reads_close_to_its_published_text():
    for published in labelled("dev"):
        file = NDA / "dev-files" / published["name"]
        document = read(file.read_bytes(), file.suffix)
        expected = word_triples(published["text"])
        assert (expected & word_triples(document.text)).total() > 0.97 * expected.total(), file.name
        assert document.unread_pages == (), file.name


def test_labelled_evidence_is_mostly_one_whole_passage():
    hits = []
    for document in labelled("train")[::4]:
        passages = set(split(document["text"]))
        spans = {tuple(span) for label in document["labels"].values() for span in label["evidence"]}
        hits += [span in passages for span in spans]
    assert sum(hits) / len(hits) > 0.87
