"""How a causal model compares texts: as one tree, in which texts that start alike share their tokens."""

from collections.abc import Sequence

import numpy as np

from wenzi.core.compiled import Array
from wenzi.rescore.neural.network import Network
from wenzi.rescore.neural.packing import Packing


def compare(network: Network, context: Sequence[int], texts: Sequence[Sequence[int]]) -> Array:
    """Each text's log10 probability, less that of the first."""
    tokenizer, packing, places = network.tokenizer, Packing(), dict[tuple[int, int], int]()
    start = next(
        each for each in (tokenizer.bos_token_id, tokenizer.cls_token_id, tokenizer.eos_token_id, 0) if each is not None
    )
    asked, owners = list[tuple[int, int]](), list[int]()
    for number, text in enumerate(texts):
        row, path = [start, *context, *text], list[int]()
        for position, token in enumerate(row[:-1]):
            if (step := (path[-1] if path else -1, token)) not in places:
                [places[step]] = packing.add([token], position, tuple(path))
            path.append(places[step])
        asked += zip(path[len(context) :], text, strict=True)
        owners += [number] * len(text)
    totals = np.bincount(owners, network.logprobs(packing, asked, len(context)), len(texts))
    return np.asarray(totals - totals[0])
