"""What a user has taught and imported, and the files that it comes in."""
