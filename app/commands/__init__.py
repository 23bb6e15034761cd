"""One module a command. Each imports what it needs only when run, so that `--help` is quick."""
