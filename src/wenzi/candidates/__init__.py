"""Sources of extra candidates, beside the search. Each is a function from a `Query` to some `Extra`s."""
