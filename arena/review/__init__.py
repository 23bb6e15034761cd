"""Review: where a game was lost, and what is wrong with the search."""
