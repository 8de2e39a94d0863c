"""Measures a model: evaluation sets, error rates, ways to hold data out, intervals and paired tests."""
