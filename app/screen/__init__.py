"""What the page is told. static/types.js describes each message."""
