"""Where the keys of a candidate are cut into syllables."""

from wenzi.channels.typing.channel import TypingChannel
from wenzi.pipeline.nbest import NO_ENTRY, Path


def syllable_starts(path: Path, channel: TypingChannel) -> list[int]:
    """The positions in a path's keys at which each syllable but the first begins. Latin text is not cut."""
    starts, dictionary = [], path.dictionary
    for start, end, entry in path.steps:
        starts.append(start)
        if dictionary and entry != NO_ENTRY and dictionary.text(entry):
            starts += [start + cut for cut in channel.cut(path.keys[start:end], dictionary.reading(entry).split())]
    return starts[1:]
