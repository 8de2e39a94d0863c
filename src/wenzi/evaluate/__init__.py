"""Measures a converter: evaluation sets, error rates and their confidence intervals."""
