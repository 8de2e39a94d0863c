"""Rescoring by a masked or a causal model from Hugging Face."""
