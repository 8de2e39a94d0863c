"""The speech channel: the uncertain syllables that a recogniser heard, as arcs."""
