import zlib

import pytest
from langchain_core.embeddings import Embeddings

from paraph.memory.words import words

SYNONYMS = {"automobile": "car", "physician": "doctor", "purchased": "bought"}


class Hashed(Embeddings):
    """Deterministic, and knows three synonyms that no search by words could."""

    def __init__(self, size=256):
        self.size, self.texts = size, []

    def embed_documents(self, texts):
        return [self.embed_query(text) for text in texts]

    def embed_query(self, text):
        self.texts.append(text)
        vector = [0.0] * self.size
        for word in words(text):
            vector[zlib.crc32(SYNONYMS.get(word, word).encode()) % self.size] += 1
        return vector


@pytest.fixture(autouse=True)
def no_model(home, monkeypatch):
    monkeypatch.setenv("PARAPH_MEMORY_EMBEDDINGS", "none")


@pytest.fixture
def hashed():
    return Hashed()


@pytest.fixture
def archive(open_app, hashed):
    memory = open_app().memory
    memory.use(hashed)
    return memory
