"""A pretrained model, with its weights in bytes."""

import sys
from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from typing import Any

import numpy as np
import torch
import transformers
from huggingface_hub import try_to_load_from_cache
from transformers.models.auto.modeling_auto import MODEL_FOR_MASKED_LM_MAPPING_NAMES

from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.rescore.neural.packing import Packing
from wenzi.rescore.neural.prefix import PrefixCache
from wenzi.rescore.neural.quantising import quantise

_SHORTEST_PREFIX = 8
_SAMPLE = "他在2024年到北京学习计算机科学，你觉得怎么样？今日は東京でコーヒーを飲みました。We met there, and talked."


class Network:
    """Threads may share it, and take turns."""

    def __init__(self, name: str) -> None:
        transformers.logging.set_verbosity_error()
        if not sys.stderr.isatty():
            transformers.logging.disable_progress_bar()
        try:
            try:
                self.tokenizer, model, report = _load(_local_folder(name))
            except (OSError, ValueError):  # A download may have been cut short.
                self.tokenizer, model, report = _load(name)
        except (OSError, ValueError) as error:
            cause = str(error).partition("\n")[0].partition(". ")[0]
            raise WenziError(
                f"{name}: cannot be loaded ({cause}); name a language model on Hugging Face, or its folder"
            ) from None
        if report["missing_keys"]:
            raise WenziError(f"{name}: has no weights to predict words with; name a masked or a causal language model")
        config, self.is_masked = model.config, _is_masked(model.config)
        self._model, self._lock, self._places = model.eval(), Lock(), list[int]()
        self._model.base_model.register_forward_hook(self._keep_places)
        self._cache = PrefixCache(model)
        padding = getattr(getattr(model.base_model, "embeddings", None), "padding_idx", None)
        self._first = 0 if padding is None else padding + 1  # RoBERTa's positions start after its padding token
        self.longest = getattr(config, "max_position_embeddings", 512) - 8  # tokens of text
        if torch.backends.quantized.supported_engines != ["none"]:
            sample = Packing()
            places = sample.add([*self.tokenizer.all_special_ids[:8], *self.encode([_SAMPLE])[0]], 0)
            quantise(model, lambda: self.logprobs(sample, [(place, 0) for place in places]))

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        plain = [text.encode(errors="replace").decode() for text in texts]
        with self._lock:
            return list(self.tokenizer(plain, add_special_tokens=False, split_special_tokens=True)["input_ids"])

    def logprobs(self, packing: Packing, asked: Sequence[tuple[int, int]], prefix: int = 0) -> Array:
        """The log10 probability that is given at each of some places to some token.

        Nothing is asked of the first `prefix` places, and they see no later ones. So the next run may reuse them.
        """
        places, rows = np.unique([place for place, _ in asked], return_inverse=True)
        mask = torch.where(torch.from_numpy(packing.sight), 0.0, torch.finfo(torch.float32).min)[None, None]
        tokens, positions = torch.tensor([packing.tokens]), torch.tensor([packing.positions]) + self._first

        def run(start: int, stop: int, wanted: list[int]) -> Any:
            self._places = wanted
            inputs = {"input_ids": tokens[:, start:stop], "position_ids": positions[:, start:stop]}
            return self._model(**inputs, attention_mask=mask[:, :, start:stop, :stop]).logits[0]

        with self._lock, torch.inference_mode():
            worth_keeping = packing.tokens[:prefix] if prefix >= _SHORTEST_PREFIX else []
            known = self._cache.prepare(worth_keeping, lambda: run(0, prefix, [0]))
            logits = run(known, len(packing.tokens), (places - known).tolist())
        return np.asarray(logits.log_softmax(-1).numpy()[rows, [token for _, token in asked]] / np.log(10))

    def _keep_places(self, _: object, __: object, output: Any) -> None:
        """Spares the last layer, which is as wide as the vocabulary, all other places."""
        output.last_hidden_state = output.last_hidden_state[:, self._places]


def _local_folder(name: str) -> str:
    """Where a model was downloaded to, or else its name. Given a name, Hugging Face's client would use the network."""
    config = None if Path(name).is_dir() else try_to_load_from_cache(name, "config.json")
    return str(Path(config).parent) if isinstance(config, str) else name


def _load(name: str) -> tuple[Any, Any, Any]:
    """The tokeniser, the model, and a report on its weights. None of the model's own code is run."""
    config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
    kind = transformers.AutoModelForMaskedLM if _is_masked(config) else transformers.AutoModelForCausalLM
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    model, report = kind.from_pretrained(
        name, dtype=torch.float32, use_safetensors=True, output_loading_info=True, trust_remote_code=False
    )
    return tokenizer, model, report


def _is_masked(config: Any) -> bool:
    return config.model_type in MODEL_FOR_MASKED_LM_MAPPING_NAMES and not getattr(config, "is_decoder", False)
