"""Finding a tree of visits and values."""
