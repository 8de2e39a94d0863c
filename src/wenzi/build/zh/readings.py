"""Gives each word its readings, and each reading its probability."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from wenzi.build.sources import Pronunciation
from wenzi.build.zh.references import Reading, References, Syllable
from wenzi.languages.zh import LANGUAGE
from wenzi.lexicon.table import TONED_SOUNDS

Sounds = tuple[str, ...]
Weights = dict[Reading, float]

_RAREST = 0.05  # a guessed reading of a longer word is dropped below this share of the best
# Characters that people say either way, whatever the word.
_VARIANTS = {
    "血": ("xue", "xie"),
    "熟": ("shu", "shou"),
    "谁": ("shei", "shui"),
    "那": ("na", "nei"),
    "这": ("zhe", "zhei"),
}
_SANDHI = {"一": 0b1011, "不": 0b1010}  # tones that these take from the next syllable


class Pronouncer:
    """Reads words from the dictionaries where they are listed, and from their parts where they are not.

    `frequencies` says how often each word occurs. `counted` holds the readings that a word list gives with counts.
    """

    def __init__(
        self, references: References, frequencies: Mapping[str, float], counted: Mapping[str, Weights]
    ) -> None:
        self._references, self._frequencies, self._counted = references, frequencies, counted
        tokens: dict[str, Weights] = defaultdict(lambda: defaultdict(float))  # of each character within words
        types: dict[str, Weights] = defaultdict(lambda: defaultdict(float))
        for word, readings in references.phrases.items():
            for character, syllable in zip(word, _spelled_out(readings[0]), strict=True):
                tokens[character][syllable,] += frequencies.get(word, 0.0)
                types[character][syllable,] += 1
        self._alone = {character: self._on_its_own(character, tokens[character]) for character in references.characters}
        # In a word that no dictionary lists, a character is read as on its own, or as in other words.
        self._within = {
            character: _blend(alone, types[character] or alone, 0.5) for character, alone in self._alone.items()
        }

    def pronounce(self, word: str) -> list[Pronunciation]:
        weights = self._alone.get(word) or self._of_longer(word)
        if word == "儿":  # as a suffix, after any word
            weights = _blend(weights, {(Syllable("r", 0),): 1.0}, 0.03)
        return [
            Pronunciation(sounds, sum(toned.values()), tones_of(word, toned))
            for sounds, toned in _by_sounds(weights).items()
        ]

    def _of_longer(self, word: str) -> Weights:
        weights = self._recounted(word, self._listed(word) or self._guessed(word))
        for place, character in enumerate(word):
            for letters in _VARIANTS.get(character, ()):
                if all(reading[place].letters != letters for reading in weights):
                    varied = {(*r[:place], Syllable(letters, 0), *r[place + 1 :]): w for r, w in weights.items()}
                    weights = _blend(weights, varied, 0.05)
        return weights

    def _on_its_own(self, character: str, within_words: Weights) -> Weights:
        """A character on its own mostly has its first reading. Its use within words tells how much the others weigh."""
        alone = self._frequencies.get(character, 0.0) + 1e-9
        weights = {
            reading: (alone if first else 0.01 * alone) + 0.2 * within_words.get(reading, 0)
            for reading, first in self._references.characters[character].items()
        }
        return self._recounted(character, weights)

    def _recounted(self, word: str, weights: Weights) -> Weights:
        """Probabilities that mostly follow a word list's counts, if it has the word, with the dictionaries' tones."""
        if word not in self._counted:
            return _scaled(weights)
        known, counted = _by_sounds(weights), Weights()
        for sounds, listed in _by_sounds(self._counted[word]).items():
            counted |= _scaled(known.get(sounds, listed), sum(listed.values()))
        return _blend(weights, counted, 0.8)

    def _listed(self, word: str) -> Weights:
        weights: Weights = defaultdict(float)
        for rank, reading in enumerate(self._references.phrases.get(word, ())):
            weights[_spelled_out(reading)] += 1 / (1 + rank)
            if reading[-1].letters == "r":
                weights[reading] += 0.3
        return weights

    def _guessed(self, word: str) -> Weights:
        """Join the readings of the longest listed parts, from the left. A person's name may start with a surname."""
        weights: Weights = {(): 1.0}
        if self._references.tags.get(word, "").startswith("nr") and (surname := self._references.surnames.get(word[0])):
            weights, word = _blend(self._within[word[0]], {surname: 1.0}, 0.6), word[1:]
        while word:
            size = next((size for size in range(len(word), 1, -1) if word[:size] in self._references.phrases), 1)
            part = self._listed(word[:size]) if size > 1 else self._within[word[0]]
            joined = {head + tail: weights[head] * part[tail] for head in weights for tail in part}
            least = _RAREST * max(joined.values())
            weights = dict(Counter({r: w for r, w in joined.items() if w >= least}).most_common(6))
            word = word[size:]
        return weights


def _spelled_out(reading: Reading) -> Reading:
    return tuple(Syllable("er", 0) if syllable.letters == "r" else syllable for syllable in reading)


def _by_sounds(weights: Weights) -> dict[Sounds, Weights]:
    groups: dict[Sounds, Weights] = defaultdict(dict)
    for reading, weight in weights.items():
        groups[tuple(syllable.letters for syllable in reading)][reading] = weight
    return groups


def _scaled(weights: Weights, total: float = 1.0) -> Weights:
    factor = total / sum(weights.values())
    return {reading: weight * factor for reading, weight in weights.items()}


def _blend(first: Weights, second: Weights, share_of_second: float) -> Weights:
    first, second = _scaled(first, 1 - share_of_second), _scaled(second, share_of_second)
    return {reading: first.get(reading, 0) + second.get(reading, 0) for reading in first | second}


def tones_of(word: str, weights: Weights) -> int:
    """The tones that each syllable may be given. A neutral or unknown one takes any, unless it is the whole word."""
    common = [reading for reading, weight in weights.items() if weight >= 0.1 * max(weights.values())]
    tones = 0
    for reading in common:
        for place, (character, (_, tone)) in enumerate(zip(word[:TONED_SOUNDS], reading, strict=False)):
            allowed = 1 << tone - 1 if tone else 0b1111 * (len(word) > 1)
            tones |= (allowed | _SANDHI.get(character, 0)) << LANGUAGE.tone_count * place
    return tones
