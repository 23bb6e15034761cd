"""Meta-evolution: searching an agent's parameters, with its win rate as fitness."""
