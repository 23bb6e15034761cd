"""What builds tickscope. None of it is installed."""
