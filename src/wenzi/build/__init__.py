"""From raw text to a conversion model. Needs the `build` extra."""
