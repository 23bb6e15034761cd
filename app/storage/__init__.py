"""What the server keeps between its starts: runs, the editor's drafts and a class's links."""
