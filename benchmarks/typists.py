"""Simulated ways of typing a row of syllables. They share no code with the typing model."""

import math
import re

PLACES = {
    key: (column + shift, row)
    for row, (shift, keys) in enumerate([(0, "qwertyuiop"), (0.25, "asdfghjkl"), (0.75, "zxcvbnm")])
    for column, key in enumerate(keys)
}
SOUTHERN = [(r"^([zcs])h", r"\1"), (r"([ie]n)g$", r"\1")]
OTHER_ACCENTS = [("^n", "l"), ("^f", "h"), ("^r", "l"), ("ang$", "an")]


def joined(syllables):
    return "".join("'" * (place > 0 and each[0] in "aeo") + each for place, each in enumerate(syllables))


def slipping(rate):
    def type_line(syllables, generator):
        keys = list(joined(syllables))
        for place, key in enumerate(keys):
            if key in PLACES and generator.random() < rate:
                near = [other for other in PLACES if 0 < math.dist(PLACES[key], PLACES[other]) < 1.3]
                slips = [[generator.choice(near)], [""], [2 * key], [*keys[place + 1 : place + 2], key]]
                slip = generator.choice(slips)
                keys[place : place + len(slip)] = slip
        return "".join(keys)

    return type_line


def abbreviating(rate):
    return lambda syllables, generator: joined([each[0] if generator.random() < rate else each for each in syllables])


def accented(rules, rate):
    def say(syllable, generator):
        for pattern, replacement in rules:
            syllable = re.sub(pattern, replacement, syllable) if generator.random() < rate else syllable
        return syllable

    return lambda syllables, generator: joined([say(each, generator) for each in syllables])


TYPISTS = {
    "slips on 1% of keys": slipping(0.01),
    "slips on 6% of keys": slipping(0.06),
    "15% initials": abbreviating(0.15),
    "60% initials": abbreviating(0.6),
    "z, c, s, -in, -en half the time": accented(SOUTHERN, 0.5),
    "l for n and r, h for f, -an for -ang": accented(OTHER_ACCENTS, 1),
}
