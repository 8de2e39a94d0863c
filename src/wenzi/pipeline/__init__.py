"""The one way from input to candidates: channel, decoder, rescorers, candidates."""
