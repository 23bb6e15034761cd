"""Episodes, recordings and the workers that run agents. No web code."""
