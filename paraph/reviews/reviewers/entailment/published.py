"""The published model that ours is fitted from: its files, its tokenizer and its weights."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]
Ids = NDArray[np.int64]

WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"
LONGEST = 288
"""The most tokens in a premise and its statement together."""

_EMBEDDINGS = "deberta.embeddings.word_embeddings.weight"
_LAYERS, _HEADS, _BUCKETS = 12, 6, 256


class Published:
    def __init__(self, folder: Path) -> None:
        from safetensors import safe_open
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._file: Any = safe_open(folder / WEIGHTS, "numpy")

    def tokens(self, premise: str, statement: str) -> list[int]:
        """Encode a pair. A premise that is too long loses its end."""
        start, *asked = self._encoded(statement)
        *asked, end = asked
        asked = asked[: LONGEST // 3]
        given = self._encoded(premise)[1:-1][: LONGEST - len(asked) - 3]
        return [start, *given, end, *asked, end]

    def embedded(self, tokens: list[int]) -> Array:
        """Look the tokens up in the file. Their table is 200 MB, and a contract uses little."""
        table = self._file.get_slice(_EMBEDDINGS)
        return np.concatenate([table[token : token + 1] for token in tokens])

    def weights(self) -> dict[str, Array]:
        """Return the weights that the graph takes, with each layer's view of relative positions."""
        names = set(self._file.keys()) - {_EMBEDDINGS, "deberta.embeddings.position_ids"}
        weights = {name.removeprefix("deberta."): self._file.get_tensor(name) for name in names}
        positions = weights.pop("encoder.rel_embeddings.weight")
        positions = positions - positions.mean(axis=1, keepdims=True)
        positions /= np.sqrt(positions.var(axis=1, keepdims=True) + 1e-7)
        positions *= weights.pop("encoder.LayerNorm.weight")
        positions += weights.pop("encoder.LayerNorm.bias")
        for number in range(_LAYERS):
            for plural, part in (("keys", "key"), ("queries", "query")):
                name = f"encoder.layer.{number}.attention.self.{part}_proj"
                projected = positions @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]
                by_head = projected.reshape(len(positions), _HEADS, -1).swapaxes(0, 1)
                weights[f"encoder.layer.{number}.position_{plural}"] = by_head.copy()
        return weights

    def _encoded(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text.encode(errors="replace").decode()).ids)


def relative_positions(length: int) -> tuple[Ids, Ids]:
    """Return the graph's `distances` and `window`. DeBERTa groups far distances by logarithm."""
    apart = np.arange(length)[:, None] - np.arange(length)
    near = _BUCKETS // 2
    far = np.log(np.maximum(abs(apart), near) / near) / np.log((2 * _BUCKETS - 1) / near)
    grouped = np.sign(apart) * (np.ceil(far * (near - 1)) + near)
    buckets = np.where(abs(apart) <= near, apart, grouped).astype(np.int64) + _BUCKETS
    return buckets - buckets.min(), np.arange(buckets.min(), buckets.max() + 1, dtype=np.int64)
