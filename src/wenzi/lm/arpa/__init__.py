"""The ARPA text format, which all n-gram toolkits share."""

# What the format has no field for is said in comments before the header, which KenLM allows.
UNNORMALISED = b"# These are scores, not probabilities."
CHARACTERS = b"# Each character is a word."
