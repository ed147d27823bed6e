"""Gets the entailment model from a folder or the Hugging Face hub, once for each process."""

import logging
import time
from concurrent.futures import Future, wait
from functools import cache
from pathlib import Path

from paraph import downloads, processes
from paraph.errors import NotFound, Unavailable
from paraph.reviews.reviewers.entailment.model import EntailmentModel
from paraph.reviews.reviewers.entailment.published import TOKENIZER, WEIGHTS
from paraph.settings import ENTAILMENT_MODEL, ReviewSettings
from paraph.state.text import one_line

logger = logging.getLogger("paraph")

_REVISIONS = {ENTAILMENT_MODEL: "a150876415327c80daeff35ca6f68f5ed8cf5c24"}
_SECONDS_BETWEEN_DOWNLOADS = 600


def entailment_model(settings: ReviewSettings) -> EntailmentModel:
    """Return the model, or raise Unavailable with the cause as a clause of a sentence."""
    if settings.entailment == "none":
        raise Unavailable("the setting review.entailment is 'none'")
    try:
        return _source(settings.entailment).model(settings.download_seconds)
    except Exception as error:  # A review goes on without the check, and says so.
        cause = one_line(str(error), 200) or type(error).__name__
        raise Unavailable(f"its model cannot be had ({cause})") from error


def folder_of(name: str) -> Path | None:
    """Return the folder that holds the model's files. This never uses the network."""
    if downloads.is_folder(name):
        folder = Path(name).expanduser()
        if not all((folder / file).is_file() for file in (WEIGHTS, TOKENIZER)):
            raise NotFound(f"the folder in review.entailment lacks {WEIGHTS} or {TOKENIZER}")
        return folder

    from huggingface_hub import try_to_load_from_cache

    revision = _REVISIONS.get(name)
    found = [try_to_load_from_cache(name, file, revision=revision) for file in (WEIGHTS, TOKENIZER)]
    return Path(str(found[0])).parent if all(isinstance(path, str) for path in found) else None


def download(name: str) -> None:
    from huggingface_hub import hf_hub_download, is_offline_mode

    if is_offline_mode():
        raise Unavailable(
            "it is not in the Hugging Face cache, and HF_HUB_OFFLINE forbids a download. "
            "Unset that, or name a folder with the model in review.entailment"
        )
    downloads.require_reachable(name, TOKENIZER, _REVISIONS.get(name))
    logger.warning("Downloading %s (290 MB), once, to check what quotes say.", name)
    for file in (TOKENIZER, WEIGHTS):
        hf_hub_download(name, file, revision=_REVISIONS.get(name))


class _Source:
    def __init__(self, name: str) -> None:
        self._name, self._lock = name, processes.Slots()
        self._model: EntailmentModel | None = None
        self._download: Future[None] | None = None
        self._started = 0.0
        processes.after_fork(self, _Source._forget_download)

    def _forget_download(self) -> None:
        self._download = None  # The download's thread is the parent's, so it would never end here.

    def model(self, patience: float) -> EntailmentModel:
        with self._lock:
            if self._model is None:
                self._model = EntailmentModel(folder_of(self._name) or self._downloaded(patience))
            return self._model

    def _downloaded(self, patience: float) -> Path:
        """Only the review that starts a download waits, so that a batch does not wait for each."""
        due = time.monotonic() - self._started > _SECONDS_BETWEEN_DOWNLOADS
        if self._download is None or (self._download.done() and due):
            self._started = time.monotonic()
            self._download = downloads.start(lambda: download(self._name))
            wait([self._download], patience)
        if self._download.done():
            self._download.result()
        if (folder := folder_of(self._name)) is None:
            raise Unavailable("its download has not ended within review.download_seconds")
        return folder


_source = cache(_Source)
