"""What a build needs to know of Japanese."""
