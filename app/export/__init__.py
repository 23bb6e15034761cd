"""Handing a run out: as a page that works offline, or as an animated GIF."""
