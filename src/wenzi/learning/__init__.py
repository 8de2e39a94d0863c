"""Ways to fit parameters, which know nothing of what the parameters mean."""
