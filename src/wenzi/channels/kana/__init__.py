"""The kana channel: hiragana, katakana or romaji to morae."""
