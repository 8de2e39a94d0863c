"""Keys in, view out. No front end is known here."""
