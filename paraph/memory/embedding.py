"""Turns text into vectors where it can. Where it cannot, memory carries on by words alone."""

import logging
import pkgutil
import time
from collections.abc import Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Protocol

from paraph import downloads, processes
from paraph.engine.engine import Engine
from paraph.errors import InvalidInput, Unavailable
from paraph.memory.queries.memory import Vector
from paraph.settings import Settings
from paraph.state.text import one_line

logger = logging.getLogger("paraph")

NO_PGVECTOR = "This database lacks pgvector. As its administrator, run `create extension vector`."
_SECONDS_BETWEEN_DOWNLOADS = 3600


class Embeddings(Protocol):
    """What Paraph needs of LangChain's class of this name."""

    def embed_documents(self, texts: list[str]) -> list[list[float]]: ...

    def embed_query(self, text: str) -> list[float]: ...


class Embedder:
    """The embedding model of one `Paraph`. It loads nothing until it is given a text."""

    def __init__(self, settings: Settings) -> None:
        self._setting, self._patience = settings.memory.embeddings, settings.memory.download_seconds
        self._last_download = settings.home / "embeddings-download-tried"
        self._model: tuple[Embeddings, str] | None = None
        self._download: Future[None] | None = None
        self._noticed = False
        self._lock = processes.Slots()
        processes.after_fork(self, Embedder._forget_download)

    def _forget_download(self) -> None:
        self._download = None  # The download's thread is the parent's, so it would never end here.

    @property
    def wanted(self) -> bool:
        return self._model is not None or self._setting != "none"

    def use(self, embeddings: Embeddings, name: str | None = None) -> None:
        if not all(hasattr(embeddings, method) for method in ("embed_query", "embed_documents")):
            raise InvalidInput(
                f"A {type(embeddings).__name__} cannot embed. Give a LangChain Embeddings object."
            )
        stated = (getattr(embeddings, key, None) for key in ("model", "model_name", "model_id"))
        model = next((each for each in stated if isinstance(each, str)), "")
        self._model = embeddings, one_line(name or f"{type(embeddings).__name__}:{model}", 200)

    def notice(self, cause: str) -> None:
        if not self._noticed:
            self._noticed = True
            logger.warning("Memory is searched by its words alone. %s", cause)

    def attempt(self, texts: Sequence[str], *, queries: bool = False) -> list[Vector] | None:
        try:
            return self.vectors(texts, queries=queries)
        except Unavailable as error:
            self.notice(str(error))
            return None

    def vectors(
        self, texts: Sequence[str], *, queries: bool = False, patient: bool = False
    ) -> list[Vector]:
        """Embed the texts or raise Unavailable. With `patient`, wait for a download to end."""
        safe = [text.replace("\0", " ").encode(errors="replace").decode() for text in texts]
        try:
            model, name = self._load(patient)
            made = list(map(model.embed_query, safe)) if queries else model.embed_documents(safe)
            return [_vector(name, values) for values, _ in zip(made, texts, strict=True)]
        except Exception as error:  # No provider's error may fail a run.
            name = self._model[1] if self._model else self._setting
            raise Unavailable(
                f"The embedding model {name} cannot be used "
                f"({one_line(str(error), 200) or type(error).__name__}). Run `paraph memory embed` "
                "once it can, or set memory.embeddings to a folder or to 'none'."
            ) from error

    def _load(self, patient: bool) -> tuple[Embeddings, str]:
        with self._lock:
            if self._model is None and ":" in self._setting:
                self.use(pkgutil.resolve_name(self._setting))
            if self._model is None:
                from paraph.memory import onnx

                if (model := onnx.at_hand(self._setting)) is None:
                    self._wait_for_download(patient)
                    model = onnx.at_hand(self._setting)
                if model is None:
                    raise Unavailable("it has not been downloaded")
                self._model = model, model.name
            return self._model

    def _wait_for_download(self, patient: bool) -> None:
        """Only the caller that starts a download waits, and only one process an hour starts one."""
        from paraph.memory.onnx import download

        idle = self._download is None or self._download.done()
        if idle and (patient or self._claim_download()):
            self._download = downloads.start(lambda: download(self._setting))
            wait([self._download], self._patience)
        if self._download and (patient or self._download.done()):
            self._download.result()

    def _claim_download(self) -> bool:
        with suppress(OSError):
            if time.time() - self._last_download.stat().st_mtime < _SECONDS_BETWEEN_DOWNLOADS:
                return False
        try:
            self._last_download.parent.mkdir(parents=True, exist_ok=True)
            self._last_download.touch()
        except OSError:
            return self._download is None
        return True


def _vector(model: str, values: Sequence[float]) -> Vector:
    length = sum(value * value for value in values) ** 0.5
    if not 0 < len(values) <= 16_000 or not length < float("inf"):
        raise ValueError("it gave a vector that is empty, too long or not finite")
    return Vector(
        f"{model}/{len(values)}",
        "{" + ",".join(f"{value / (length or 1):.6f}" for value in values) + "}",
        "".join("1" if value > 0 else "0" for value in values),
    )


def embedder_of(engine: Engine) -> Embedder:
    return engine.cached(Embedder, lambda: Embedder(engine.settings))
