"""The phonetic typewriter on simulated confusions of syllables. Needs the `build` extra. Prints Markdown.

python benchmarks/speech.py SET.tsv... --train SET.tsv

A simulated recogniser scores every syllable by how unlike the right one its initial, final and tone are, adds noise,
and gives the five best with their posteriors. In one place of thirty it may also hear nothing, or one more syllable.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from measure import row, table
from pypinyin import Style, lazy_pinyin
from pypinyin.contrib.tone_convert import to_finals, to_initials, to_tone, to_tone3
from pypinyin.pinyin_dict import pinyin_dict
from rapidfuzz.distance import Levenshtein

import wenzi
from wenzi.evaluate.intervals import rate
from wenzi.evaluate.rates import judge
from wenzi.evaluate.sets import read_set
from wenzi.speech import Heard, Typewriter, Weights, train

NEAR = "z zh j,c ch q,s sh x,n l r,f h,b p m,d t,g k,an ang,en eng,in ing,ian iang,uan uang,ou uo o,i v,ei en,a ai ao"
NOISES = (1.3, 1.6, 2.0, 2.3)


class Recogniser:
    def __init__(self, has_tones):
        readings = {
            to_tone3(own.split(",")[0]) for point, own in pinyin_dict.items() if chr(point).encode("gb2312", "ignore")
        }
        self.labels = sorted(
            {each if has_tones else each.rstrip("1234") for each in readings if set(each) & set("aeiouv")}
        )
        self.has_tones, groups = has_tones, {part: group for group in NEAR.split(",") for part in group.split()}
        parts = np.array([(to_initials(each, False), to_finals(each, False), each[-1]) for each in self.labels])
        parts[:, 2] = [tone if tone.isdigit() else "" for tone in parts[:, 2]]
        kinds = np.vectorize(lambda part: groups.get(part, part))(parts)
        self.distances = (parts[:, None] != parts) @ [3.5, 3.5, 3.0] + (kinds[:, None] != kinds) @ [3.0, 3.0, 0.0]
        self.numbers = {label: number for number, label in enumerate(self.labels)}

    def hear(self, text, noise, generator):
        """The right syllables, and for each place the five best with their scores."""
        said = lazy_pinyin(text, Style.TONE3 if self.has_tones else Style.NORMAL)
        places = []
        for syllable in said:
            number = self.numbers.get(syllable, self.numbers.get(syllable.rstrip("1234") + "4" * self.has_tones, 0))
            logits = generator.normal(0, noise, len(self.labels)) - self.distances[number]
            options = [(self.labels[each], logits[each]) for each in np.argsort(-logits)[:5]]
            places.append(options + [("sil", generator.normal(-2, noise))] * (generator.random() < 1 / 60))
            if generator.random() < 1 / 60:
                places.append([("sil", 0.0), (generator.choice(self.labels), generator.normal(-2, noise))])
        return said, [
            [(label, score - np.logaddexp.reduce([s for _, s in own])) for label, score in own] for own in places
        ]


def lattice(places):
    return Heard.of_lattice([(place, place + 1, *option) for place, own in enumerate(places) for option in own])


def cer(texts, rights):
    return 100 * rate([judge([text], [right]) for text, right in zip(texts, rights, strict=True)]).value


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", type=Path, nargs="+")
    parser.add_argument("--train", type=Path, required=True)
    parser.add_argument("--lines", type=int, default=1000)
    options = parser.parse_args()
    known, rights = (
        [item.references[0] for path in own for item in read_set(path)] for own in ([options.train], options.sets)
    )
    known, rights = (texts[:: max(len(texts) // options.lines, 1)] for texts in (known[::2], rights))
    engine, typewriter, usual, equal = wenzi.Engine(), Typewriter(), Weights(), Weights(1, 1, 1, 1, 1)
    table("Tones", "syllables wrong", "best syllables, typed", "decoded", "equal", "usual", "trained", "weights", "ms")
    for recogniser in map(Recogniser, (False, True)):
        for noise in NOISES:
            generator = np.random.default_rng(0)
            said, heard = zip(*(recogniser.hear(text, noise, generator) for text in rights), strict=True)
            best = [[max(own, key=lambda option: option[1]) for own in places] for places in heard]
            syllables = [[label for label, _ in own if label != "sil"] for own in best]
            wrong = rate([(Levenshtein.distance(*pair), len(pair[0])) for pair in zip(said, syllables, strict=True)])
            typed = [each.text for each in engine.convert_many("'".join(map(to_tone, own)) for own in syllables)]
            typewriter.weights = usual
            alone = [typewriter.transcribe(lattice([[each] for each in own]))[0].text for own in best]
            typewriter.weights, rates = equal, []
            trained = train(
                typewriter, [(lattice(recogniser.hear(text, noise, generator)[1]), "", text) for text in known[::2]]
            )
            for typewriter.weights in (equal, usual, trained):
                started = time.perf_counter()
                texts = [typewriter.transcribe(lattice(places))[0].text for places in heard]
                milliseconds = 1e3 * (time.perf_counter() - started) / len(heard)
                rates.append(cer(texts, rights))
            figures = (f"{each:.1f}" for each in (100 * wrong.value, cer(typed, rights), cer(alone, rights), *rates))
            row(
                "yes" if recogniser.has_tones else "no",
                *figures,
                " ".join(f"{w:.2f}" for w in trained),
                f"{milliseconds:.1f}",
            )


if __name__ == "__main__":
    main()
