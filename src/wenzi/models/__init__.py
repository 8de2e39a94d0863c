"""The bundled models, and what a conversion model is made of."""
