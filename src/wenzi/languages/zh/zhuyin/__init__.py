"""Typing Zhuyin as in libchewing and McBopomofo: a sentence is converted as it grows, and then corrected in place."""
