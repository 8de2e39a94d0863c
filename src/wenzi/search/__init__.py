"""Search through a lattice: a Viterbi beam for the best path, then A* for the next best."""
