"""Keeps a transformer's keys and values for the context, which is the same at every key of a composition."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AttentionInterface
from transformers.integrations.sdpa_attention import sdpa_attention_forward

_States = list[tuple[Tensor, Tensor]]  # These are the keys and the values of each layer.


class PrefixCache:
    """It takes the place of the model's attention function. A model that allows no other is always run whole."""

    def __init__(self, model: Any) -> None:
        self._tokens: list[int] = []
        self._kept: _States = []
        self._coming: _States = []  # The layers that are still to run attend to these too.
        self._made: _States = []
        name = f"wenzi_{id(self)}"
        AttentionInterface.register(name, self._attend)
        model.set_attn_implementation(name)

    def prepare(self, prefix: Sequence[int], run_prefix: Callable[[], object]) -> int:
        """Let the next run attend to a prefix. Returns how many tokens that run must then leave out.

        A new prefix has a run of its own, so that a score is the same whether or not the prefix was kept.
        """
        self._coming, self._made = [], []
        if not prefix:
            return 0
        if list(prefix) != self._tokens:
            run_prefix()
            self._tokens, self._kept, self._made = list(prefix), self._made, []
        self._coming = self._kept[::-1]
        return len(prefix) if self._kept else 0

    def _attend(self, layer: nn.Module, query: Tensor, key: Tensor, value: Tensor, *others: Any, **options: Any) -> Any:
        self._made.append((key, value))
        if self._coming:
            kept_key, kept_value = self._coming.pop()
            key, value = torch.cat([kept_key, key], dim=2), torch.cat([kept_value, value], dim=2)
        return sdpa_attention_forward(layer, query, key, value, *others, **options)
