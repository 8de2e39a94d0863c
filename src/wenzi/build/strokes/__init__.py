"""Makes the handwriting templates, and what the recogniser learns from them."""
