"""Typing Japanese: kana are composed, and then converted as a row of phrases."""
