"""`wenzi serve`: a page to type in, an input widget for other pages, and an API."""
