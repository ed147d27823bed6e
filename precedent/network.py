"""The entailment model in torch, for fitting it and for exporting its graph.

It is DeBERTa-v3 with low-rank changes to the published matrices. The graph takes every weight as an
input, so that the package ships only the graph and the changes.
"""

from torch import Tensor
from torch.nn import functional

HEADS, WIDTH = 6, 384
_EPSILON = 1e-7


def scores(
    weights: dict[str, Tensor],
    embedded: Tensor,
    distances: Tensor,
    window: Tensor,
    padding: Tensor | None = None,
    changes: dict[str, Tensor] | None = None,
) -> Tensor:
    """Return a row of logits for each text.

    `window` lists the relative positions that can occur, and `distances[i, j]` is the place in it
    of the position of token i relative to token j. `changes` are only given while fitting.
    """

    def linear(name: str, rows: Tensor) -> Tensor:
        result = functional.linear(rows, weights[f"{name}.weight"], weights[f"{name}.bias"])
        if changes and f"{name}.down" in changes:
            result = result + rows @ changes[f"{name}.down"].T @ changes[f"{name}.up"].T
        return result

    def normed(name: str, rows: Tensor) -> Tensor:
        scale, shift = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(rows, [WIDTH], scale, shift, _EPSILON)

    def by_head(rows: Tensor) -> Tensor:
        return rows.unflatten(-1, (HEADS, WIDTH // HEADS)).transpose(1, 2)

    hidden = normed("embeddings", embedded)
    places = distances.expand(embedded.shape[0], HEADS, -1, -1)
    mirrored = places.transpose(2, 3)
    for number in range(sum(name.endswith("position_keys") for name in weights)):
        layer = f"encoder.layer.{number}"
        query, key, value = (
            by_head(linear(f"{layer}.attention.self.{part}_proj", hidden))
            for part in ("query", "key", "value")
        )
        position_keys = weights[f"{layer}.position_keys"].index_select(1, window)
        position_queries = weights[f"{layer}.position_queries"].index_select(1, window)
        attention = (
            query @ key.transpose(2, 3)
            + (query @ position_keys.transpose(1, 2)).gather(3, places)
            + (key @ position_queries.transpose(1, 2)).gather(3, mirrored).transpose(2, 3)
        ) * (3 * WIDTH // HEADS) ** -0.5
        if padding is not None:
            attention = attention + padding[:, None, None, :]
        mixed = (attention.softmax(-1) @ value).transpose(1, 2).flatten(2)
        output = f"{layer}.attention.output"
        hidden = normed(output, hidden + linear(f"{output}.dense", mixed))
        inner = functional.gelu(linear(f"{layer}.intermediate.dense", hidden))
        hidden = normed(f"{layer}.output", hidden + linear(f"{layer}.output.dense", inner))
    return linear("classifier", functional.gelu(linear("pooler.dense", hidden[:, 0])))
