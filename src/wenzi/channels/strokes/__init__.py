"""The handwriting channel: pen strokes to the characters that they may be."""
