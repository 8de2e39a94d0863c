"""Language models that see more than two words (Gao and Suzuki 2004), and a reranker that weighs them."""
