"""Live runs. The server owns their history; workers only answer questions about it."""
