"""Writes the entailment model's graph, which holds no weights."""

import io
from pathlib import Path

import onnx
import torch

from paraph.reviews.reviewers.entailment.published import Published, relative_positions
from precedent import network


class _Network(torch.nn.Module):
    def __init__(self, names: list[str]) -> None:
        super().__init__()
        self.names = names

    def forward(self, *given: torch.Tensor) -> torch.Tensor:
        return network.scores(dict(zip(self.names, given[3:], strict=True)), *given[:3])


def export(published: Published, path: Path) -> None:
    weights = dict(sorted(published.weights().items()))
    example = published.embedded(published.tokens("A b c.", "D e."))[None]
    given = [example, *relative_positions(example.shape[1]), *weights.values()]
    written = io.BytesIO()
    torch.onnx.export(
        _Network(list(weights)),
        tuple(map(torch.tensor, given)),
        written,
        input_names=["embedded", "distances", "window", *weights],
        dynamic_axes={
            "embedded": {1: "tokens"},
            "distances": {0: "tokens", 1: "tokens"},
            "window": {0: "positions"},
        },
        opset_version=20,
        dynamo=False,
    )
    model = onnx.load_from_string(written.getvalue())
    # As initializers, the weights are packed once when the model loads, and not at every call.
    del model.graph.input[3:]
    for name, values in weights.items():
        tensor = model.graph.initializer.add(name=name, dims=values.shape)
        tensor.data_type, tensor.data_location = tensor.FLOAT, tensor.EXTERNAL
        tensor.external_data.add(key="location", value="given-when-loaded")
    for node in model.graph.node:
        node.ClearField("doc_string")
    path.write_bytes(model.SerializeToString())
