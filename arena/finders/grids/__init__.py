"""How an agent's values stand for the cells of the level, and the finder of tables by cell."""
