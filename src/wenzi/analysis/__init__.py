"""Corpus methods: tagging, segmenting, collocations, clustering and decision trees."""
