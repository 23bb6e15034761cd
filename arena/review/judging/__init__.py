"""The half of a review that asks where the game was lost."""
