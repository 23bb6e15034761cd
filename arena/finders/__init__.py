"""Finding an agent's own search among its variables, by how they behave and never by their names."""
