"""Reading an agent's own variables, and counting its own steps, with no code added to it."""
