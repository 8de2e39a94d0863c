"""From pairs of sentences to a translation model."""
