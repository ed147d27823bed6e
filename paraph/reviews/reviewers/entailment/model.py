"""The entailment model, on onnxruntime: the published weights, with the changes that we ship."""

from functools import cache
from hashlib import file_digest
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np

from paraph.errors import InvalidInput
from paraph.reviews.reviewers.entailment.published import WEIGHTS, Published, relative_positions
from paraph.reviews.reviewers.precedent import softmax
from paraph.state.codec import digest

SHIPPED = Path(__file__).parents[1] / "shipped" / "entailment"
GRAPH, CHANGES = SHIPPED / "graph.onnx", SHIPPED / "changes.npz"

_WEIGHTS_SHA256 = "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9"
"""A damaged file, or another model of the same shape, would load and then give noise."""


class Chances(NamedTuple):
    """What a premise does to a statement. They are in the model's order, and add up to 1."""

    contradicts: float
    says: float
    silent: float


class Judge(Protocol):
    def __call__(self, premise: str, statement: str) -> Chances: ...


class EntailmentModel:
    def __init__(self, folder: Path) -> None:
        import onnxruntime  # type: ignore[import-untyped]

        with (folder / WEIGHTS).open("rb") as file:
            if file_digest(file, "sha256").hexdigest() != _WEIGHTS_SHA256:
                raise InvalidInput(
                    f"{WEIGHTS} is damaged, or is not the model that Paraph's weights were fitted "
                    "on. Delete it from the Hugging Face cache, or replace it in your folder"
                )
        self._published = Published(folder)
        weights = self._published.weights()
        with np.load(CHANGES) as changes:
            for name in (each.removesuffix(".up") for each in changes if each.endswith(".up")):
                up, down = (changes[f"{name}.{part}"].astype(np.float32) for part in ("up", "down"))
                weights[f"{name}.weight"] += up @ down
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Runs already execute in parallel.
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(each) for each in weights.values()]
        options.add_external_initializers(list(weights), values)
        self._session = onnxruntime.InferenceSession(
            GRAPH.read_bytes(), options, ["CPUExecutionProvider"]
        )

    def __call__(self, premise: str, statement: str) -> Chances:
        tokens = self._published.tokens(premise, statement)
        distances, window = relative_positions(len(tokens))
        embedded = self._published.embedded(tokens)[None]
        given = {"embedded": embedded, "distances": distances, "window": window}
        logits = self._session.run(None, given)[0][0].astype(float)
        return Chances(*softmax(logits).tolist())


@cache
def shipped_digest() -> str:
    """Hash all that we ship for the entailment check, for a reviewer's identity."""
    return digest(b"".join(path.read_bytes() for path in sorted(SHIPPED.iterdir())))
