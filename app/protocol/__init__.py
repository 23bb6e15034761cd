"""Everything that passes between the server and the page, each declared once.

`make format` writes static/protocol.js from these models, and a test fails if that is out of date.
"""
