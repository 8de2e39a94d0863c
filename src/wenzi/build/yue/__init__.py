"""Builds a Cantonese model, which is a lexicon that leads to the language model of standard Chinese."""
