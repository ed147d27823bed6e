"""Downloads of models from the Hugging Face hub, which must never hold up an exit."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path


def start(download: Callable[[], object]) -> Future[None]:
    """Download on a daemon thread, so that a silent network blocks neither caller nor exit."""
    done: Future[None] = Future()

    def work() -> None:
        try:
            download()
        except Exception as error:
            done.set_exception(error)
        else:
            done.set_result(None)

    threading.Thread(target=work, name="paraph-download", daemon=True).start()
    return done


def require_reachable(model: str, file: str, revision: str | None = None) -> None:
    """With no network this raises at once, where a download retries loudly for half a minute."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    get_hf_file_metadata(hf_hub_url(model, file, revision=revision))


def is_folder(name: str) -> bool:
    """Whether a setting names a folder, and not a model on the hub."""
    return name.startswith(("/", ".", "~")) or Path(name).is_dir()
