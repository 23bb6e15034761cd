"""Finding the open list of a breadth-first, depth-first or best-first search."""
