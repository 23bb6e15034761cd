"""An agent's variables as the page browses them, and the numbers in them that a run follows."""
