"""Lessons: guided tours of the debugger, read from plain files."""
