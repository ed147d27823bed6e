"""A sentence-embedding model in ONNX form, from a folder or the Hugging Face hub."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from paraph import downloads
from paraph.errors import NotFound
from paraph.state.codec import digest

_MODEL_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_LONGEST = 256


class OnnxModel:
    """An embedding model that averages its tokens' vectors, as sentence-transformers do."""

    def __init__(self, file: Path, tokenizer_file: Path) -> None:
        import onnxruntime  # type: ignore[import-untyped]
        from tokenizers import Tokenizer, Truncation

        content = file.read_bytes()
        # The name is by content: a moved file is the same model, and a revised one is another.
        self.name = f"onnx:{digest(content)[:12]}"
        tokenizer = Tokenizer.from_file(str(tokenizer_file))
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=_LONGEST)
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Runs already execute in parallel.
        self._session = onnxruntime.InferenceSession(content, options, ["CPUExecutionProvider"])

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        # Embed one by one: in a quantised model, a text's vector depends on the rest of its batch.
        return [self.embed_query(text) for text in texts]

    def embed_query(self, text: str) -> list[float]:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        wanted = {each.name: inputs[each.name] for each in self._session.get_inputs()}
        vector: list[float] = self._session.run(None, wanted)[0][0].mean(axis=0).tolist()
        return vector


def at_hand(name: str) -> OnnxModel | None:
    """Load the model from a folder or from the hub's cache. This never uses the network."""
    folder = Path(name).expanduser()
    if downloads.is_folder(name):
        for file in _MODEL_FILES:
            if (folder / file).is_file() and (folder / _TOKENIZER).is_file():
                return OnnxModel(folder / file, folder / _TOKENIZER)
        raise NotFound(f"the folder lacks {_TOKENIZER} or model.onnx")

    from huggingface_hub import try_to_load_from_cache

    tokenizer = try_to_load_from_cache(name, _TOKENIZER)
    for file in _MODEL_FILES:
        model = try_to_load_from_cache(name, file)
        if isinstance(model, str) and isinstance(tokenizer, str):
            return OnnxModel(Path(model), Path(tokenizer))
    return None


def download(name: str) -> None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError

    downloads.require_reachable(name, _TOKENIZER)
    hf_hub_download(name, _TOKENIZER)
    for file in _MODEL_FILES:
        with suppress(RemoteEntryNotFoundError):
            hf_hub_download(name, file)
            return
    raise NotFound("it has no ONNX file")
