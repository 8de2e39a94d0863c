"""Channels: each knows one kind of input, and turns it into a graph of sounds with costs."""
