"""What the languages' sources of extra candidates share. A source is a function from a `Query` to some `Extra`s."""
