"""Training in parts, within a memory cap or on a cluster. The model is the one that plain training gives."""
