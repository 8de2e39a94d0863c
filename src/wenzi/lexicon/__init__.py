"""From readings to words: the stored table, and matching it against what a channel heard."""
