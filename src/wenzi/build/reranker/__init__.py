"""Trains the structured models and the reranker on raw text."""
