"""Linear layers that multiply bytes, which is twice as fast.

A transformer's activations have a few huge channels and a few huge tokens, which would leave the rest no precision. So
each channel's size is shared between activation and weight (SmoothQuant, Xiao et al. 2023), and each token is scaled by
itself.
"""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.ao import quantization


class _Quantised(nn.Module):  # type: ignore[misc]
    def __init__(self, layer: nn.Linear, sizes: Tensor) -> None:
        super().__init__()
        shares = (sizes.clamp(1e-3) / layer.weight.abs().amax(0).clamp(1e-3)).sqrt()
        plain = nn.Sequential(nn.Linear(layer.in_features, layer.out_features, bias=False, device="meta"))
        plain[0].weight = nn.Parameter(layer.weight * shares)
        settings = {nn.Linear: quantization.per_channel_dynamic_qconfig}
        self.inner = quantization.quantize_dynamic(plain, settings, inplace=True)[0]
        self.factors, self.bias = 1 / shares, torch.zeros(1) if layer.bias is None else layer.bias.detach().clone()

    def forward(self, inputs: Tensor) -> Tensor:
        inputs = inputs * self.factors
        sizes = inputs.abs().amax(-1, keepdim=True).clamp(1e-9)
        return torch.addcmul(self.bias, self.inner(inputs.div_(sizes)), sizes)


def quantise(model: nn.Module, run_sample: Callable[[], object]) -> None:
    """In place. The sizes of the channels are measured on a sample."""
    sizes: dict[str, Tensor] = {}

    def measure(name: str, _: object, inputs: tuple[Any, ...]) -> None:
        sizes[name] = inputs[0].abs().flatten(0, -2).amax(0)

    layers = {name: layer for name, layer in model.named_modules() if isinstance(layer, nn.Linear)}
    for name, layer in layers.items():
        layer.register_forward_pre_hook(partial(measure, name))
    run_sample()
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        for name, size in sizes.items():
            model.set_submodule(name, _Quantised(layers.pop(name), size.clone()))
