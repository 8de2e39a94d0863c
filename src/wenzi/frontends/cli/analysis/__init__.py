"""The commands that study a corpus."""
