"""The Zhuyin keyboards, beside libchewing's."""

import ctypes
import os
from ctypes.util import find_library

import pytest

import wenzi

CHEWING = find_library("chewing")
KEYBOARDS = {"zhuyin": 0, "hsu": 1, "eten": 4}  # These are libchewing's numbers.
# It packs a syllable into these fields of bits.
FIELDS = [
    (" ㄅㄆㄇㄈㄉㄊㄋㄌㄍㄎㄏㄐㄑㄒㄓㄔㄕㄖㄗㄘㄙ", 9, 31),
    (" ㄧㄨㄩ", 7, 3),
    (" ㄚㄛㄜㄝㄞㄟㄠㄡㄢㄣㄤㄥㄦ", 3, 15),
    (" ˙ˊˇˋ", 0, 7),
]


@pytest.mark.parametrize(
    ("layout", "keys", "text"),
    [
        ("zhuyin", "us3lc3", "你好"),
        ("zhuyin", "ㄕˉㄍㄜˉ", "詩歌"),
        ("zhuyin", "ㄋㄧ ㄏㄠ", "你好"),
        ("zhuyin", "vm06u96", "懸崖"),
        ("hsu", "nefhwf", "你好"),
        ("eten", "ne3hz3", "你好"),
    ],
)
def test_lines(layout, keys, text):
    assert wenzi.Engine(layout=layout, script="taiwan").convert(keys)[0].text == text


@pytest.mark.skipif(not (CHEWING or os.environ.get("CI")), reason="needs libchewing")
@pytest.mark.parametrize("name", KEYBOARDS)
def test_each_syllable_is_read_as_libchewing_reads_it(name, tmp_path):
    chewing = ctypes.CDLL(CHEWING)
    chewing.chewing_new2.restype = ctypes.c_void_p
    chewing.chewing_get_phoneSeq.restype = ctypes.POINTER(ctypes.c_ushort)
    context = ctypes.c_void_p(chewing.chewing_new2(None, bytes(tmp_path / "user.db"), None, None))
    chewing.chewing_set_maxChiSymbolLen(context, 10)

    def read_by_chewing(keys):
        chewing.chewing_Reset(context)
        chewing.chewing_set_KBType(context, KEYBOARDS[name])
        for key in keys:
            chewing.chewing_handle_Default(context, ord(key))
        if not chewing.chewing_get_phoneSeqLen(context):
            return None  # No character has that tone.
        phone = chewing.chewing_get_phoneSeq(context)[0]
        return "".join(symbols[phone >> shift & mask] for symbols, shift, mask in FIELDS).replace(" ", "")

    channel = wenzi.Engine(layout=name, script="taiwan").pipeline.channel
    key_of = {symbol: key for key, symbols in channel.layout.meanings.items() for symbol in symbols}
    syllables = [each for each in wenzi.Engine().pipeline.stock.sounds if each.isalpha()]
    spelled = (channel.layout.spellings(each)[0].translate(channel.layout.to_symbols) for each in syllables)
    lines = ["".join(map(key_of.get, symbols + tone)) for symbols in spelled for tone in "ˊˇˋ"]
    theirs = {keys: symbols for keys in lines if (symbols := read_by_chewing(keys))}
    assert len(theirs) > 900
    assert {keys: channel.keyboard.symbols_of(keys) for keys in theirs} == theirs
