"""Second passes, which put the best conversions of a line in a better order."""
