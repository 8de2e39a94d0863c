"""Why each conversion has its score, and which words the search weighed."""

from dataclasses import dataclass, replace

from wenzi.core.limits import check_keys
from wenzi.lexicon.match import claim_of
from wenzi.pipeline.converter import Converter
from wenzi.pipeline.decoder import cut, decode, new_search, no_spans
from wenzi.pipeline.ranking import Line, pieces_of
from wenzi.search.viterbi import Beam
from wenzi.user.store import Pin

_PATHS = 30  # whose words are shown as the lattice
_WIDE = Beam(64, 7.0)  # finds the runners-up that the usual beam drops


@dataclass(frozen=True)
class Edge:
    """A word for keys[start:end]."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Account:
    """One conversion. Its score is the sum of three log10 terms. A pick that the search did not find has no terms."""

    text: str
    score: float
    typing: float | None  # P(keys | sounds)
    language: float | None  # P(text, sounds | context)
    learning: float | None  # what the user's words and picks change
    path: list[Edge]


@dataclass(frozen=True)
class Explanation:
    keys: str
    candidates: list[Account]  # best first
    lattice: list[Edge]  # in the order of the best path through each


def explain(converter: Converter, line: Line, n: int, pin: Pin | None) -> Explanation:
    first, *others = _accounts(converter, line, max(n, _PATHS), converter.beam)
    others += _accounts(converter, line, max(n, _PATHS), _WIDE)
    others = [each for each in others if each.score <= first.score and each.text != first.text]
    others = sorted({each.text: each for each in reversed(others)}.values(), key=lambda each: -each.score)
    accounts = [first, *others]
    if pin and pin.text != accounts[0].text:  # it is lifted to the best score
        best, whole = accounts[0].score, [Edge(pin.text, 0, len(line[0]))]
        own = next(
            (each for each in accounts if each.text == pin.text), Account(pin.text, best, None, None, None, whole)
        )
        learning = None if own.learning is None else own.learning + best - own.score
        accounts = [replace(own, score=best, learning=learning), *(each for each in accounts if each is not own)]
    return Explanation(line[0], accounts[:n], list(dict.fromkeys(edge for each in accounts for edge in each.path)))


def _accounts(converter: Converter, line: Line, n: int, beam: Beam) -> list[Account]:
    dictionary, trie, keys = converter.dictionary, converter.model.trie, converter.channel.read(check_keys(line[0]))
    batch, accounts = converter.batch([keys], converter.histories([line[1]])), dict[str, Account]()
    search = new_search(trie, int(batch.arcs["end"].max()) + 1, beam)
    paths, steps, spans = decode(converter.models(dictionary), batch, search, no_spans(), 0, converter.wanted(n))
    for _, cost, typed, path in cut(paths, steps):
        typing, learning = -typed, 0.0
        for _, _, entry, span in path:
            if dictionary.is_added(entry):
                claim = float(claim_of(dictionary.words, entry, spans[span]["exact"])) * (len(path) == 1)
                typing, learning = typing - claim, learning + claim + dictionary.gain(entry)
        texts = converter.script.write([piece.text for piece in pieces_of(dictionary, keys.typed, path)])
        edges = [Edge(text, start, end) for text, (start, end, _, _) in zip(texts, path, strict=True)]
        account = Account("".join(texts), -cost, typing, -cost - typing - learning, learning, edges)
        accounts.setdefault(account.text, account)
    return list(accounts.values())
