"""The server's side of the editor: checking, explaining and saving games."""
