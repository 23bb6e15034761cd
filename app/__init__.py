"""The command line and the debugger's server."""
