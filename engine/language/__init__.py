"""From the text of a game or level to a checked description, with every name resolved."""
