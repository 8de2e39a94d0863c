"""Reading and writing files, and cleaning the text in them."""
