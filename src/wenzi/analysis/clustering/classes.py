"""Four ways to put words into classes. Brown's merging then makes a tree of any of them."""

from itertools import islice

import numpy as np
from scipy.sparse import csr_array, hstack

from wenzi.analysis.clustering.exchange import Neighbours, Side, exchange
from wenzi.analysis.clustering.merging import merges
from wenzi.analysis.clustering.paths import Member
from wenzi.analysis.pairs import count_pairs, mutual_information
from wenzi.core.compiled import Array
from wenzi.core.errors import WenziError
from wenzi.core.limits import CLUSTERINGS, MAX_CLUSTERS, check_choice
from wenzi.lm.corpus import Text, TextLike, read_open
from wenzi.lm.vocabulary import RESERVED, UNK

_FIXED = len(RESERVED)  # they come last here, each in a class of its own
_CONTEXT_WORDS = 50_000  # rarer words are one context in Goodman's methods
_VECTOR_WORDS, _DIMENSIONS, _FITTED_WORDS = 2000, 100, 30_000


def cluster(text: TextLike, size: int = 256, method: str = "brown", least: int = 1) -> list[Member]:
    """Each word of a spaced text that occurs at least `least` times, by path and then from the commonest."""
    check_choice("method", method, CLUSTERINGS)
    if not 2 <= size <= MAX_CLUSTERS:
        raise WenziError(f"cannot make {size:,} clusters; choose 2 to {MAX_CLUSTERS:,}")
    vocabulary, tokens = read_open(source := Text.of(text), False)
    words, counts, classes, bigrams = classify(tokens, len(vocabulary), size, method, least)
    if not len(words):
        raise WenziError(f"{source.name}: no word occurs {least} times; give more text, or ask for fewer")
    paths, members = [""] * (len(bigrams) - _FIXED), [[each] for each in range(len(bigrams) - _FIXED)]
    for kept, gone in merges(bigrams, len(paths)):
        for bit, side in enumerate((members[kept], members[gone])):
            for member in side:
                paths[member] = f"{bit}{paths[member]}"
        members[kept] += members[gone]
    rows = zip(classes.tolist(), words.tolist(), counts.tolist(), strict=True)
    found = [Member(paths[number] or "0", vocabulary.words[word], count) for number, word, count in rows]
    return sorted(found, key=lambda member: member.path)


def classify(tokens: Array, words: int, size: int, method: str, least: int = 1) -> tuple[Array, Array, Array, Array]:
    """The words from the commonest, their counts, their classes, and how often each class follows each."""
    counts = np.bincount(tokens, minlength=words)
    ranked = _FIXED + np.argsort(-counts[_FIXED:], kind="stable")[: np.count_nonzero(counts[_FIXED:] >= max(least, 1))]
    ranks = np.full(words, len(ranked) + UNK, np.int32)
    ranks[np.append(ranked, range(_FIXED))] = np.arange(len(ranked) + _FIXED)
    pairs = count_pairs(tokens, words, [1])
    bigrams = _matrix(pairs.counts.astype(np.int32), ranks[pairs.firsts], ranks[pairs.seconds], len(ranked) + _FIXED)
    if len(ranked) <= size:
        classes = np.arange(len(ranked) + _FIXED)
    elif method == "brown":
        classes = _brown(bigrams, size)
    elif method == "k-means":
        classes = _k_means(tokens, ranks, size)
    else:
        classes = _goodman(bigrams.T.tocsr() if method == "predictive" else bigrams, size)
    classes = np.unique(classes, return_inverse=True)[1]
    return ranked, counts[ranked], classes[:-_FIXED], _table(bigrams, classes, classes)


def _brown(bigrams: csr_array, size: int) -> Array:
    """Half as many classes again are found by exchange, merged down, and exchanged once more."""
    many = min(size + size // 2, bigrams.shape[0] - _FIXED)
    classes = _exchange_both_sides(bigrams, _seeded(bigrams.shape[0], many), many)
    for kept, gone in islice(merges(_table(bigrams, classes, classes), many), many - size):
        classes[classes == gone] = kept
    return _exchange_both_sides(bigrams, np.unique(classes, return_inverse=True)[1], size)


def _exchange_both_sides(bigrams: csr_array, classes: Array, size: int) -> Array:
    sides = tuple(_side(matrix, classes, classes) for matrix in (bigrams.T.tocsr(), bigrams))
    exchange(sides, classes, bigrams.sum(axis=1, dtype=np.int64), size, len(classes) - _FIXED)
    return classes


def _goodman(neighbours: csr_array, size: int) -> Array:
    """Classes that best predict the neighbours on one side (Goodman 2001)."""
    words = neighbours.shape[0]
    classes, contexts = _seeded(words, size), _seeded(words, min(_CONTEXT_WORDS, words - _FIXED))
    exchange(
        (_side(neighbours, contexts, classes),), classes, neighbours.sum(axis=1, dtype=np.int64), size, words - _FIXED
    )
    return classes


def _k_means(tokens: Array, ranks: Array, size: int) -> Array:
    """A word's vector is its positive mutual information with common words at four places around it, reduced by SVD."""
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.preprocessing import normalize

    words, blocks = ranks.max() + 1, []
    for distance in (1, 2):
        pairs = count_pairs(tokens, len(ranks), [distance])
        strengths = np.maximum(mutual_information(pairs), 0).astype(np.float32)
        matrix = _matrix(strengths, ranks[pairs.firsts], ranks[pairs.seconds], words)[:-_FIXED, :-_FIXED]
        blocks += [matrix[:, :_VECTOR_WORDS] / distance, matrix.T.tocsr()[:, :_VECTOR_WORDS] / distance]
    vectors = normalize(hstack(blocks, "csr"))
    reducer = TruncatedSVD(min(_DIMENSIONS, words - _FIXED), random_state=0).fit(vectors[:_FITTED_WORDS])
    vectors = normalize(reducer.transform(vectors), copy=False)
    means = KMeans(size, random_state=0).fit(vectors[:_FITTED_WORDS])
    return np.append(means.predict(vectors), size + np.arange(_FIXED))


def _seeded(words: int, size: int) -> Array:
    """The commonest words each have a class, and the others wait in that of <unk>."""
    return np.append(np.minimum(np.arange(words - _FIXED), size + UNK), size + np.arange(_FIXED))


def _matrix(values: Array, rows: Array, columns: Array, size: int) -> csr_array:
    return csr_array((values, (rows, columns)), (size, size))


def _side(neighbours: csr_array, contexts: Array, classes: Array) -> Side:
    listed = Neighbours(neighbours.indptr, neighbours.indices, neighbours.data)
    return Side(listed, contexts, np.ascontiguousarray(_table(neighbours, classes, contexts).T))


def _table(matrix: csr_array, rows: Array, columns: Array) -> Array:
    """The sums of a matrix's cells, by the classes of their rows and columns."""
    by_row, by_column = (
        csr_array((np.ones(len(each), np.int32), (each, range(len(each))))) for each in (rows, columns)
    )
    return np.asarray((by_row @ matrix @ by_column.T).toarray())
