"""What a game cost its agent: time, memory and nodes."""
