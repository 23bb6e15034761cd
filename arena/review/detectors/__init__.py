"""Each detector looks for one kind of fault in a search, by its behaviour alone."""
