"""Files of arrays, and a model's folder of them."""
