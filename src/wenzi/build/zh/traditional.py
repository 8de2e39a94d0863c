"""The traditional lexicon of a Chinese model: Taiwan's forms, readings and words, for the same language model."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from opencc import OpenCC

from wenzi.build.regional import Regional, count_words
from wenzi.build.zh.forms import pair_scores
from wenzi.core.compiled import Array
from wenzi.languages.zh import LANGUAGE
from wenzi.lexicon import patch
from wenzi.lexicon.table import TONED_SOUNDS, Entry, Lexicon, in_order, nodes_of
from wenzi.lm.predict import unigram_logprobs
from wenzi.models.bundle import Bundle
from wenzi.text.script import Script, simplify

Sounds = tuple[str, ...]

_OTHER_SCRIPTS = {"traditional": "s2t", "hong-kong": "s2hk"}
_TRUST, _ROUNDS = 0.3, 2
_NEW_WORD_SHARE = 0.05  # The n-grams of a new word's parts hold the rest of its count.
_LEAST_NEW_COUNT = 2
_LISTED_WEIGHT, _LISTED_CHARACTER_WEIGHT = 0.3, 0.01  # A character's count takes in its uses within words.
_USUAL_COUNT, _UNUSUAL_COUNT = 0.5, 0.05  # The form that OpenCC gives, and any other, count so much more.
_MOST_FORM_COST = 1.5  # A form that is in use costs no more, so that its context can still put it first.
_USED = 20


class Listed(NamedTuple):
    """One reading of a word in Taiwan's dictionary."""

    tones: int
    share: float  # The word is read so this often.
    uses: float  # This is the word's, in any reading.


def traditional_patch(
    model: Bundle, listed: Mapping[str, Mapping[Sounds, Listed]], texts: Mapping[float, str]
) -> dict[str, Array]:
    """`texts` are as for `Regional`."""
    base = Lexicon.of(model.table).all_entries()
    maker = _Maker(model, base, listed, texts)
    origins = dict(maker.entries())
    regional = Regional(model, list(origins), patch.TONE_COUNT)
    regional.follow_counts(texts, _TRUST)
    regional.pairs |= pair_scores(maker.rival_forms(), regional.probabilities(), _counted_pairs(listed, texts))
    for seed in range(_ROUNDS):
        regional.tune(LANGUAGE, texts, seed)
    return _patch_of(model, base, regional, dict(zip(regional.entries, origins.values(), strict=True)))


class _Maker:
    def __init__(
        self,
        model: Bundle,
        base: list[Entry],
        listed: Mapping[str, Mapping[Sounds, Listed]],
        texts: Mapping[float, str],
    ) -> None:
        self._base, self._listed, self._vocabulary = base, listed, model.language_model.vocabulary
        self._unigrams = unigram_logprobs(model.language_model.trie).tolist()
        self._usual = _converted("s2tw", [entry.text for entry in base])
        self._forms = defaultdict[tuple[str, Sounds], list[str]](list)  # The key has a simplified text.
        rows = [(text, sounds) for text, readings in listed.items() for sounds in readings]
        simplified = simplify([text for text, _ in rows], [" ".join(sounds) for _, sounds in rows])
        for (text, sounds), simple in zip(rows, simplified, strict=True):
            self._forms[simple, sounds].append(text)

        weights = defaultdict[str, float](float)
        for entry, usual in zip(base, self._usual, strict=True):
            for form in {usual, *self._forms.get((entry.text, entry.reading), ())} - {""}:
                weights[form] += 10 ** self._logprob(entry)
        self._seen = count_words(weights, texts)

    def entries(self) -> Iterator[tuple[Entry, int]]:
        """Each with the number of the simplified entry that it comes from, or with -1."""
        by_text = defaultdict(list)
        for number, (entry, usual) in enumerate(zip(self._base, self._usual, strict=True)):
            by_text[entry.text].append(entry)
            yield from ((form, number) for form in self._forms_of(entry, usual))
        total = sum(next(iter(readings.values())).uses for text, readings in self._listed.items() if len(text) > 1)
        for (simple, sounds), forms in self._forms.items():
            if all(entry.reading != sounds for entry in by_text[simple]):
                likeliest = max(by_text[simple], key=self._logprob, default=None)
                yield from ((entry, -1) for entry in self._new_entries(forms, sounds, likeliest, total))

    def rival_forms(self) -> dict[str, list[str]]:
        """For each character that shares its simplified form and its sound with others, all of those."""
        groups = (forms for (simple, _), forms in self._forms.items() if len(simple) == 1 < len(forms))
        return {form: forms for forms in sorted(groups, key=len) for form in forms}

    def _logprob(self, entry: Entry) -> float:
        return float(self._unigrams[entry.word] - entry.cost)

    def _forms_of(self, entry: Entry, usual: str) -> Iterator[Entry]:
        """They share the entry's probability. A form of one character may have only some of its tones."""
        forms = self._forms.get((entry.text, entry.reading), [])
        if usual not in forms and (not forms or usual not in self._listed):
            forms = [*forms, usual]
        counts = [self._count_of(form, entry.reading, form == usual) for form in forms]
        tones = [self._tones_of(form, entry.reading) for form in forms]
        mainland = int(patch.with_neutral_tone(np.array(entry.tones)))
        if len(entry.text) == 1 < len(forms):
            mainland &= ~int(np.bitwise_or.reduce(tones))
        for form, count, own_tones in zip(forms, counts, tones, strict=True):
            cost = math.log10(sum(counts) / count)
            cost = min(cost, _MOST_FORM_COST) if count >= _USED else cost
            yield entry._replace(text=form, cost=entry.cost + cost, tones=own_tones | mainland)

    def _count_of(self, form: str, sounds: Sounds, is_usual: bool) -> float:
        _, share, count = self._listed.get(form, {}).get(sounds, (0, 1.0, 0.0))
        weight = _LISTED_WEIGHT if len(form) > 1 else _LISTED_CHARACTER_WEIGHT
        return share * (self._seen[form] + weight * count) + (_USUAL_COUNT if is_usual else _UNUSUAL_COUNT)

    def _tones_of(self, form: str, sounds: Sounds) -> int:
        """Those that the dictionary gives the word, or else its characters."""
        if listed := self._listed.get(form, {}).get(sounds):
            return listed.tones
        tones = 0
        for place, (character, sound) in enumerate(zip(form[:TONED_SOUNDS], sounds, strict=False)):
            if listed := self._listed.get(character, {}).get((sound,)):
                tones |= listed.tones << patch.TONE_COUNT * place
        return tones

    def _new_entries(self, forms: list[str], sounds: Sounds, known: Entry | None, total: float) -> Iterator[Entry]:
        """Another reading of a known word keeps its n-grams. A new word joins a class."""
        counts = [self._count_of(form, sounds, False) for form in forms]
        for form, own_count in zip(forms, counts, strict=True):
            tones, share, count = self._listed[form][sounds]
            if known:
                yield Entry(sounds, known.word, known.cost - math.log10(share * own_count / sum(counts)), form, tones)
            elif count >= _LEAST_NEW_COUNT or len(form) < 3:
                word = self._vocabulary.numbers["<word>" if len(form) > 1 else "<character>"]
                logprob = math.log10(_NEW_WORD_SHARE * share * (count + _UNUSUAL_COUNT) / total)
                yield Entry(sounds, word, round(self._unigrams[word] - logprob, 1), form, tones)


def _counted_pairs(listed: Mapping[str, Mapping[Sounds, Listed]], texts: Mapping[float, str]) -> dict[str, float]:
    """How often two characters stand side by side, in the texts and in the dictionary's words."""
    counts = defaultdict[str, float](float)
    for weight, text in texts.items():
        for pair, count in Counter(map("".join, pairwise(text))).items():
            counts[pair] += weight * count
    for word, readings in listed.items():
        for pair in map("".join, pairwise(word)):
            counts[pair] += _LISTED_WEIGHT * (next(iter(readings.values())).uses + 1)
    return {pair: count for pair, count in counts.items() if pair.isalpha() and "a" not in pair}


def _converted(conversion: str, texts: Sequence[str]) -> list[str]:
    """A text stays as it is if its length would change."""
    converted = OpenCC(conversion).convert("\n".join(texts)).split("\n")
    return [new if len(new) == len(old) else old for old, new in zip(texts, converted, strict=True)]


def _patch_of(model: Bundle, base: list[Entry], regional: Regional, origin_of: Mapping[Entry, int]) -> dict[str, Array]:
    rows = in_order(regional.entries)
    node_numbers = {node: number for number, node in enumerate(nodes_of(entry.reading for entry in base))}
    node_origins = [node_numbers.get(node, -1) for node in nodes_of(entry.reading for entry in rows)]
    origins = _filled(node_origins), _filled([origin_of[entry] for entry in rows])
    texts = [entry.text for entry in rows]
    taiwan = Script("taiwan").read("\n".join(texts)).split("\n")
    in_scripts = {name: _in_script(texts, taiwan, conversion) for name, conversion in _OTHER_SCRIPTS.items()}
    return patch.make_patch(model.table, regional.arrays(), origins, {"taiwan": "".join(texts), **in_scripts})


def _filled(origins: list[int]) -> Array:
    """What is new takes the origin of what stands before it."""
    return np.array(list(accumulate(origins, lambda before, own: before if own < 0 else own, initial=0))[1:])


def _in_script(texts: list[str], simplified: list[str], conversion: str) -> str:
    """A character takes another region's form if it has the one that is usual in Taiwan."""
    columns = ("".join(each) for each in (texts, _converted("s2tw", simplified), _converted(conversion, simplified)))
    return "".join([other if own == usual else own for own, usual, other in zip(*columns, strict=True)])
