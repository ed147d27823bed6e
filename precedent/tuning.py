"""Fits low-rank changes to the published entailment model."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch

from paraph.reviews.reviewers.entailment.published import Array, Published, relative_positions
from precedent import network

CONTRADICTS, SAYS, SILENT = range(3)
"""The published model's order of labels."""

_RANK, _FIRST_LAYER = 16, 2
_RATE, _BATCH_TOKENS, _BATCHES_A_STEP = 1.3e-3, 900, 3


@dataclass(frozen=True)
class Pair:
    premise: str
    statement: str
    allowed: tuple[int, ...]
    """The labels that are right. There are two where the data does not tell them apart."""
    weight: float = 1.0


class Tuner:
    def __init__(self, published: Published, seed: int = 0) -> None:
        torch.manual_seed(seed)
        self._published, self._random = published, random.Random(seed)
        weights = published.weights()
        self._weights = {name: torch.tensor(each).bfloat16() for name, each in weights.items()}
        self._changes = {}
        for name, matrix in sorted(weights.items()):
            early = name.startswith(tuple(f"encoder.layer.{n}." for n in range(_FIRST_LAYER)))
            if matrix.ndim == 2 and not early:
                stem, (rows, columns) = name.removesuffix(".weight"), matrix.shape
                down = torch.randn(_RANK, columns) * columns**-0.5
                self._changes[f"{stem}.down"] = down.requires_grad_()
                self._changes[f"{stem}.up"] = torch.zeros(rows, _RANK, requires_grad=True)
        self._optimiser = torch.optim.AdamW(self._changes.values(), _RATE, (0.9, 0.98))

    def changes(self) -> dict[str, Array]:
        return {name: each.detach().numpy() for name, each in self._changes.items()}

    def fit(self, pairs: Sequence[Pair], epoch: int, epochs: int) -> float:
        """Go through the pairs once, and return the mean loss. The rate falls over the epochs."""
        batches, losses = self._batches(pairs), []
        steps = len(batches) // _BATCHES_A_STEP
        for step in range(steps):
            warm = 1 if epoch else (step + 1) / 30
            left = 1 - (epoch + step / steps) / epochs
            self._optimiser.param_groups[0]["lr"] = _RATE * min(warm, left)
            for batch in batches[step * _BATCHES_A_STEP : (step + 1) * _BATCHES_A_STEP]:
                chances = self._logits([tokens for tokens, _ in batch]).log_softmax(1)
                # The small second term smooths the labels, some of which are wrong.
                for_each = [
                    -pair.weight * (row[list(pair.allowed)].logsumexp(0) + 0.01 * row.mean())
                    for row, (_, pair) in zip(chances, batch, strict=True)
                ]
                torch.stack(for_each).sum().div(32).backward()
                losses += [each.item() for each in for_each]
            torch.nn.utils.clip_grad_norm_(self._changes.values(), 1.0)
            self._optimiser.step()
            self._optimiser.zero_grad()
        return float(np.mean(losses))

    def _batches(self, pairs: Sequence[Pair]) -> list[list[tuple[list[int], Pair]]]:
        """Group pairs of like length, so that little is padding."""
        encoded = [(self._published.tokens(each.premise, each.statement), each) for each in pairs]
        encoded.sort(key=lambda each: len(each[0]) * self._random.uniform(1, 1.1))
        batches: list[list[tuple[list[int], Pair]]] = [[]]
        for each in encoded:
            if (len(batches[-1]) + 1) * len(each[0]) > _BATCH_TOKENS:
                batches.append([])
            batches[-1].append(each)
        self._random.shuffle(batches)
        return batches

    def _logits(self, texts: Sequence[list[int]]) -> torch.Tensor:
        # Lengths are rounded up because torch compiles and keeps a kernel for each shape.
        length = -(-max(map(len, texts)) // 8) * 8
        padded = [tokens + [0] * (length - len(tokens)) for tokens in texts]
        embedded = torch.tensor(np.array([self._published.embedded(each) for each in padded]))
        padding = (torch.tensor(padded) == 0).bfloat16() * -1e4
        distances, window = map(torch.tensor, relative_positions(length))
        changes = {name: each.bfloat16() for name, each in self._changes.items()}
        given = embedded.bfloat16(), distances, window, padding
        return network.scores(self._weights, *given, changes).float()
