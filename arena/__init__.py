"""Playing games, recording them, and the workers that run agents. No web code."""
